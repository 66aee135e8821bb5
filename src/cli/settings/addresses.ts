import { isIPv6 } from "node:net";
import { SetupError } from "../../base/errors.js";
import { isLoopbackHost } from "../../base/loopback.js";
import type { Settings } from "./schema.js";

/** Where a program on this machine reaches the facade. */
export function localUrlOf(settings: Settings): string {
  return originOf(settings.CHATGPT_FACADE_HOST, settings.CHATGPT_FACADE_PORT);
}

/** Where a program on this machine reaches a server that listens at this address. */
export function originOf(host: string, port: number): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return new URL(`http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`).origin;
}

export function publicUrlOf(settings: Settings): string {
  const url = settings.CHATGPT_FACADE_PUBLIC_URL ?? localUrlOf(settings);
  if (url.startsWith("https:") || isLoopbackHost(new URL(url).hostname)) return url;
  const example = "such as https://notes.example.com";
  throw new SetupError(`With this CHATGPT_FACADE_HOST, CHATGPT_FACADE_PUBLIC_URL has to be an HTTPS URL, ${example}.`);
}
