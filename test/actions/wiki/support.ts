import { READ, WRITE } from "../../../src/base/scopes.js";
import { callerOf, connected, type Json } from "../../support/caller.js";
import { setClock } from "../../support/clock.js";
import type { Files } from "../../support/vault.js";

/** It is still 4 March in UTC. */
export const TODAY = "2031-03-05";

/** A facade with the wiki, a caller with every scope, and an `adder` that may only read and write. */
export async function wiki(files: Files = {}, env: Record<string, string> = {}) {
  setClock("2031-03-04T20:00:00Z", "Asia/Tokyo");
  const site = await connected(files, { env: { CHATGPT_FACADE_TOOLSETS: "wiki", ...env } });
  const adder = await callerOf(site.url, [READ, WRITE]);
  async function apply({ data }: Json): Promise<void> {
    for (const { action, parameters } of data.proposedEdits) await adder.ok(action, parameters);
  }
  return { ...site, adder, apply };
}

export const page = (properties: string, body = "") => `---\n${properties}\n---\n${body}`;
