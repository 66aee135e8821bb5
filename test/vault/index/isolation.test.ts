import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Area, isAtOrUnder, sees } from "../../../src/vault/area.js";
import { WHOLE_VAULT } from "../../../src/vault/index/conditions.js";
import { DEFAULT_TASK_SETTINGS } from "../../../src/vault/tasks/settings.js";
import { makeVault, temporaryFolder } from "../../support/vault.js";
import { engineOf, manyWords } from "./support.js";

/** Inflections, slips and compounds of one another, so that what a note holds can change how a query is read. */
const WORDS = `the und garden gardens gardening gardener gardne warden winter wintergarden winters prune pruning prnue
  moss mosses 庭 庭園 の 정원을 сад сады и 2027-01-04 2027 🌱 #herb`.split(/\s+/);
const word = fc.constantFrom(...WORDS);
const words = (maxLength: number) => fc.array(word, { minLength: 1, maxLength }).map((some) => some.join(" "));
const line = fc.tuple(fc.constantFrom("", "", "# ", "- [ ] "), words(6)).map((parts) => parts.join(""));
const text = fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n\n"));
const path = fc
  .tuple(fc.constantFrom("", "Open/", "Open/Secret/", "Secret/", "Secretary/"), fc.constantFrom(...WORDS.slice(2, 9)))
  .map(([folder, name]) => `${folder}${name}.md`);
const part = fc.oneof(
  { arbitrary: word, weight: 6 },
  { arbitrary: word.map((one) => `-${one}`), weight: 1 },
  { arbitrary: words(2).map((phrase) => `"${phrase}"`), weight: 1 },
  { arbitrary: fc.constantFrom("tag:herb", "path:secret"), weight: 1 },
);
const queries = fc.array(
  fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(" ")),
  { minLength: 12, maxLength: 12 },
);
const area = fc.record<Area>({
  hidden: fc.subarray(["secret", "open/secret"]),
  readable: fc.constantFrom([""], [""], ["open"], ["open", "secretary"]),
  within: fc.constantFrom("", "", "Open"),
});

type Engine = Awaited<ReturnType<typeof engineOf>>;

async function answers(engine: Engine, seen: Area, asked: string[]) {
  const tasks = { filter: { status: "all" }, sort: "due", today: "2027-01-01", offset: 0, limit: 500 } as const;
  const { entries } = engine.list(seen, { recursive: true, extension: "md", sort: "path", offset: 0, limit: 500 });
  return {
    searches: await Promise.all(asked.map((query) => engine.ask(query, {}, seen))),
    regex: await engine.ask("gard.n", { useRegex: true }, seen),
    similar: engine.similar(seen, "gardn"),
    latest: engine.latest(seen),
    tasks: engine.listTasks(seen, DEFAULT_TASK_SETTINGS, tasks),
    entries,
  };
}

test("every answer is the one that a vault without the unseen notes gives, scores included", async () => {
  const notes = fc.dictionary(path, text, { minKeys: 8, maxKeys: 30 });
  await fc.assert(
    fc.asyncProperty(notes, area, queries, fc.boolean(), async (files, seen, asked, isMerged) => {
      const vault = makeVault({ ...files, ...(isMerged && { "Secret/many.md": manyWords("w") }) });
      const whole = await engineOf(vault.root);
      await whole.rest();
      const limited = await answers(whole, seen, asked);
      for (const name of [...Object.keys(files), "Secret/many.md"]) {
        if (!sees(seen, name) || !isAtOrUnder(name, seen.within)) rmSync(vault.at(name), { force: true });
      }
      expect(limited).toEqual(await answers(await engineOf(vault.root), WHOLE_VAULT, asked));
    }),
    { seed: 4, numRuns: 30 },
  );
}, 60_000);

test("after any edits by two processes, the index answers as a new one does", async () => {
  const edit = fc.record({ path, text: fc.option(text, { freq: 3 }), by: fc.nat(1), merges: fc.nat(11) });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 20, maxLength: 30 }), queries, async (edits, asked) => {
      const vault = makeVault();
      const file = join(temporaryFolder(), "index.db");
      const engines = [await engineOf(vault.root, file), await engineOf(vault.root, file)];
      const merges: Promise<void>[] = [];
      for (const [step, edit] of edits.entries()) {
        const engine = engines[edit.by] as Engine;
        if (edit.text === null) rmSync(vault.at(edit.path), { force: true });
        else vault.write(edit.path, edit.text);
        if (edit.merges === 0) vault.write("many.md", manyWords(`s${step}w`));
        await engine.refresh([edit.path, "many.md"]);
        // Not awaited, so that later edits fall between the slices of a merge.
        merges.push(engine.rest());
        await engine.ask("garden");
      }
      const expected = await answers(await engineOf(vault.root), WHOLE_VAULT, asked);
      for (const engine of engines) expect(await answers(engine, WHOLE_VAULT, asked)).toEqual(expected);
      await Promise.all(merges);
      engines.push(await engineOf(vault.root, file));
      for (const engine of engines) expect(await answers(engine, WHOLE_VAULT, asked)).toEqual(expected);
    }),
    { seed: 4, numRuns: 6 },
  );
}, 60_000);
