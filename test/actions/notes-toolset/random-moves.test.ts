import { readdirSync, rmSync } from "node:fs";
import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { linkResolver } from "../../../src/vault/links/resolve.js";
import { linksIn } from "../../../src/vault/moving/linking-files.js";
import { pathAfter } from "../../../src/vault/writes/change.js";
import { canvas, tree, withNotes } from "./support.js";

const folder = fc.constantFrom("", "A/", "A/B/", "B/", "C d/A/");
const name = fc.constantFrom("Oak.md", "Elm.md", "It's é.md", "p.png", "Map.canvas");
const path = fc.tuple(folder, name).map((parts) => parts.join(""));

const SPELLINGS = [
  (target: string) => posix.basename(target),
  (target: string) => target,
  (target: string) => `/${target}`,
  (target: string) => target.split("/").slice(-2).join("/").toUpperCase(),
  (target: string, source: string) => posix.relative(posix.dirname(`/${source}`), `/${target}`),
  (target: string, source: string) => `./${posix.relative(posix.dirname(`/${source}`), `/${target}`)}`,
];
const FORMS = [
  (spelled: string) => `[[${spelled.replace(/\.md$/, "")}#H|label]]`,
  (spelled: string) => `![](${encodeURI(spelled)})`,
  (spelled: string) => `[t](<${spelled}>)`,
];
const link = fc.record({ to: fc.nat(), spell: fc.constantFrom(...SPELLINGS), form: fc.constantFrom(...FORMS) });

const vaultAndMove = fc.record({
  files: fc.uniqueArray(fc.tuple(path, fc.array(link, { minLength: 2, maxLength: 6 })), {
    minLength: 4,
    maxLength: 9,
    selector: ([at]) => at,
  }),
  format: fc.constantFrom("shortest", "relative", "absolute"),
  pick: fc.nat(),
  isFolder: fc.boolean(),
  into: folder,
  newName: fc.constantFrom("", "Oak", "Elm", "A", "New's (1)"),
});

/** For each note and canvas, where its links lead. */
function leads(files: Record<string, string | null>): Record<string, (string | undefined)[]> {
  const paths = Object.keys(files).filter((at) => files[at] !== null && !at.startsWith("."));
  const resolve = linkResolver(paths);
  return Object.fromEntries(
    paths.map((at) => [at, linksIn(at, files[at] ?? "").map((each) => resolve(each.path, at))]),
  );
}

test("after any move every link leads to the same file, and undo restores every byte", {
  timeout: 60_000,
}, async () => {
  const { vault, act, ok } = await withNotes({}, { CHATGPT_FACADE_RATE_LIMIT: "0" });
  let made = 0;
  const check = fc.asyncProperty(vaultAndMove, async ({ files, format, pick, isFolder, into, newName }) => {
    for (const entry of readdirSync(vault.root)) rmSync(vault.at(entry), { recursive: true });
    vault.write(".obsidian/app.json", JSON.stringify({ newLinkFormat: format }));
    const nth = (n: number) => files[n % files.length]?.[0] as string;
    for (const [at, links] of files) {
      const [first, ...rest] = links.map(({ to, spell, form }) => form(spell(nth(to), at)));
      if (at.endsWith(".canvas")) vault.write(at, canvas({ file: nth(pick) }, { text: rest.join("\n") }));
      else
        vault.write(at, at.endsWith(".md") ? `---\nup: '${first?.replaceAll("'", "''")}'\n---\n${rest.join(" ")}` : "");
    }
    const before = tree(vault);
    const from = isFolder && nth(pick).includes("/") ? posix.dirname(nth(pick)) : nth(pick);
    const { data, error } = await act("move_note", { from, to: into + newName || "/" });
    if (error) expect(error.message).toMatch(/already|into itself/);
    else {
      made++;
      const moved = (at: string) => pathAfter([{ path: from, movedTo: data.filePath.replace(/\/$/, "") }], at);
      const expected = Object.entries(leads(before)).map(([at, targets]) => [
        moved(at),
        targets.map((to) => to && moved(to)),
      ]);
      expect(leads(tree(vault))).toEqual(Object.fromEntries(expected));
      await ok("undo_write", { writeId: data.writeId });
    }
    expect(tree(vault)).toEqual(before);
  });
  await fc.assert(check, { seed: 1, numRuns: 60, endOnFailure: true });
  expect(made).toBeGreaterThan(20);
});
