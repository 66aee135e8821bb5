import { DAY, HOUR, MINUTE } from "../base/durations.js";
import type { Limits } from "../base/limits.js";
import type { GrantRecord } from "../oauth/grant-book.js";
import { OWNER } from "../vault/writes/writer.js";

export const nameOf = ({ name }: GrantRecord): string => name ?? "Unnamed client";

/** A client's name is its own word, so its host always goes with it. */
export function whoIs(clientId: string, grants: GrantRecord[], grantId?: string): string {
  if (clientId === OWNER) return "You";
  const grant = grants.find(({ id }) => id === grantId) ?? grants.find((each) => each.clientId === clientId);
  return grant ? `${nameOf(grant)} (${grant.host})` : clientId;
}

/** Each limit that is set, as a label and its folders. */
export function limitFacts({ vaults, read, write, hidden }: Limits): [string, string[]][] {
  const lists = { Vaults: vaults, Reads: read, Writes: write, Hidden: hidden?.length ? hidden : undefined };
  return Object.entries(lists).flatMap(([label, list]) => (list ? [[label, list] as [string, string[]]] : []));
}

export const NEEDS_ADDRESS =
  "ChatGPT and Claude need a public HTTPS address: set up Tailscale or a proxy, then run vaultgate setup.";

export const DAMAGED = "Its stored limits are damaged, so it reaches no vault. Set them again.";
export const widerWarning = ({ host }: GrantRecord): string => `Reaches more than another connection from ${host}.`;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A move may change a thousand notes. */
export function somePaths(paths: string[], most: number): string {
  return paths.slice(0, most).join(", ") + (paths.length > most ? ` and ${counted(paths.length - most, "other")}` : "");
}

/** Such as 2026-03-01 14:05, in the server's time zone. Sweden's usual form happens to be that. */
export function localTime(isoTime: string): string {
  return new Date(isoTime).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
}

export function ago(isoTime: string, now: number): string {
  const age = now - Date.parse(isoTime);
  const unit = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE }).find(([, ms]) => age >= ms);
  return unit ? `${counted(Math.floor(age / unit[1]), unit[0])} ago` : "just now";
}

export function closedTo(grantIds: string[] | "all", grants: GrantRecord[]): string {
  const names = grants.filter(({ id }) => grantIds.includes(id)).map((grant) => whoIs(grant.clientId, [grant]));
  return `The vault is closed to ${grantIds === "all" ? "every client" : [...new Set(names)].join(", ")}.`;
}
