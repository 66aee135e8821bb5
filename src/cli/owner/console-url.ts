import { isLoopbackHost } from "../../base/loopback.js";
import { localUrlOf } from "../settings/addresses.js";
import type { Settings } from "../settings/schema.js";

/** For a person to read: the console answers only under a loopback name. */
export function consoleUrlOf(settings: Settings): string {
  const local = localUrlOf(settings);
  if (isLoopbackHost(new URL(local).hostname)) return `${local}/admin`;
  return "out of reach with this CHATGPT_FACADE_HOST; use vaultgate grants, audit and undo";
}
