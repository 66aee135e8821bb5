import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { connected, type Json } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { planFacade } from "../support/facade.js";
import { DAMAGE, type Damage } from "./damage.js";
import { SOON, served } from "./support.js";

const KINDS = Object.keys(DAMAGE) as Damage[];
const FILES = { "A.md": "moss\n- [ ] one\n", "B.md": "fern\n" };

function indexFile(stateDir: string): string {
  const folder = join(stateDir, "index");
  return join(folder, readdirSync(folder).find((name) => name.endsWith(".db")) ?? "");
}

/** A call that meets the damage may be told to try again. The first answer that is not that has to be right. */
function firstAnswer(ask: () => Promise<Json>): Promise<Json> {
  return vi.waitFor(async () => {
    const answer = await ask();
    expect(answer.code).not.toBe("unavailable");
    return answer;
  }, SOON);
}

/** The places of a server that was used and then stopped. */
async function usedOnce() {
  const { ok, found, stop, vault, stateDir } = await connected(FILES);
  await ok("append_note", { filePath: "B", content: "moss" });
  await found("moss");
  await stop();
  return { vault, stateDir };
}

test.each(KINDS)("an index that is %s is rebuilt after a start", async (kind) => {
  const places = await usedOnce();
  DAMAGE[kind](indexFile(places.stateDir));
  const { search } = await served({}, places);
  expect(await firstAnswer(() => search("moss"))).toEqual({ ids: ["A.md", "B.md"] });
});

test.each(KINDS)("an index that is %s while in use is rebuilt", async (kind) => {
  const { search, ok, stateDir } = await served(FILES);
  await search("moss");
  // Moves every page out of the write-ahead log, and makes the server drop those that it has cached.
  const index = new Sqlite(indexFile(stateDir));
  index.pragma("wal_checkpoint(TRUNCATE)");
  index.close();
  DAMAGE[kind](indexFile(stateDir));
  await ok("append_note", { filePath: "B", content: "moss" });
  expect(await firstAnswer(() => search("moss"))).toEqual({ ids: ["A.md", "B.md"] });
});

async function refusesToStart(name: string, kind: Damage): Promise<void> {
  const { stateDir, variables } = await planFacade(await usedOnce());
  const file = join(stateDir, name);
  DAMAGE[kind](file);
  const damaged = readFileSync(file);
  const server = vaultgate(["serve"], variables);
  await expect(server.running()).rejects.toThrow();
  const { code, stderr } = await server.ended;
  expect([code, stderr.split("\n").at(-2)]).toEqual([1, expect.stringMatching(`^vaultgate: .*${file}`)]);
  expect(readFileSync(file).equals(damaged)).toBe(true);
}

const inBoth = (kinds: Damage[]) =>
  ["oauth.db", "history.db"].flatMap((name) => kinds.map((kind): [string, Damage] => [name, kind]));

test.each(inBoth(KINDS.slice(0, 2)))("%s, when %s, stops the start and is left as it is", refusesToStart);
test.each(inBoth(KINDS.slice(2)))("%s, when %s, stops the start and is left as it is", refusesToStart);
