import { randomBytes } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "./run.js";
import type { Call, Envelope } from "./vaultgate.js";

/** Searches again and again until the answer will do. */
async function searchUntil({ options }: Run, call: Call, query: string, willDo: (answer: Envelope) => unknown) {
  const ends = performance.now() + options.timeout * 1000;
  while (!willDo(await call("search", { query }))) {
    if (performance.now() > ends) throw new Error("timed out");
    await sleep(10);
  }
}

/** An answer from half an index does not count. */
export function firstSearch(run: Run, call: Call): Promise<void> {
  return searchUntil(run, call, run.queries.at(-1) as string, ({ data }) => !data.partial);
}

/** Adds a word to a note as another program would, and gives a way to wait until search finds it there. */
export function editOutside(run: Run, n: number): (call: Call) => Promise<void> {
  const path = run.vault.noteFor(n);
  // Unseeded, since the word stays in the vault and must be new to each server.
  const word = String.fromCharCode(...randomBytes(12).map((byte) => 97 + (byte % 26)));
  appendFileSync(join(run.vault.root, path), `\n${word}\n`);
  return (call) => searchUntil(run, call, word, ({ results }) => results?.some(({ id }) => id === path));
}
