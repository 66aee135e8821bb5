import { expect, test } from "vitest";
import { parseNote } from "../../../src/vault/note/parse.js";
import { findHeading } from "../../../src/vault/note/sections.js";
import { type Files, makeVault } from "../../support/vault.js";
import { engineOf } from "../index/support.js";

const indexOf = (files: Files) => engineOf(makeVault(files).root);

test.each([
  ["pruning", "She prunes it"],
  ["pin", "It was pinned"],
  ["configure", "The configuration"],
  ["queries", "One query"],
  ["photosyn", "Photosynthesis"],
  ["calender", "The calendar"],
  ["grahp", "A graph"],
  ["rgaph", "A graph"],
  ["front matter", "The frontmatter"],
  ["watermark", "A water mark"],
  ["strasse", "Die Straße"],
  ["ｆｕｌｌ", "full"],
  ["Wie kann ich es löschen?", "Gelöschte Fotos"],
  ["Sicherungskopie", "Eine Kopie der Sicherung"],
  ["Comment supprimer une page ?", "Elles sont supprimées"],
  ["¿Cómo puedo guardar una nota?", "Están guardadas"],
  ["Где моя ёлка?", "Под елкой"],
  ["如何删除照片", "照片已被删除"],
  ["写真を消すには", "昨日の写真です"],
  ["정원은 어디에 있나요", "정원을 가꾼다"],
  ["สวนอยู่ที่ไหน", "ฉันทำงานในสวน"],
  ["2027-01", "On 2027-01-04T10:00"],
  ["2027/01/04", "On 2027-01-04"],
])("%s finds %s", async (query, text) => {
  const { found } = await indexOf({ "A.md": text, "B.md": "Nothing else, on 2027-02-01" });
  expect(await found(query)).toEqual(["A.md"]);
});

test.each<[string, string, string, string]>([
  ["more of the words", "quince jam", "quince and also jam", "quince quince quince"],
  ["the words side by side", "quince jam", "one two three quince jam", "quince one two three jam"],
  ["the word as typed", "pruning", "pruning", "prunings"],
  ["a Korean word that only seems to end in a particle", "추가", "추가 하기", "추천 하기"],
  ["a lone letter", "What's vitamin D?", "vitamin D", "vitamin s"],
  ["a heading", "quince", "# quince\nmoss", "# moss\nquince"],
  ["an alias", "quince", "---\naliases: [quince]\n---", "---\nsomekey: [quince]\n---"],
  ["a description", "quince", "---\ndescription: quince\n---", "---\nanother-key: quince\n---"],
])("%s ranks higher", async (_, query, better, worse) => {
  const { found } = await indexOf({ "A.md": worse, "B.md": better });
  expect(await found(query)).toEqual(["B.md", "A.md"]);
});

test("the note with just that title comes first, however many others dwell on the word", async () => {
  const others = Array.from({ length: 30 }, (_, n) => [`Moss ${n}.md`, "# Moss\nmoss moss moss"]);
  const { found } = await indexOf({ ...Object.fromEntries(others), "Z/Moss.md": "" });
  for (const query of ["moss", "Moss.md"]) expect((await found(query))[0]).toBe("Z/Moss.md");
});

test("a phrase and an excluded word mean just those words", async () => {
  const long = Array.from({ length: 70 }, (_, n) => `w${n}`).join(" ");
  const { found } = await indexOf({ "A.md": `a a a b, Jam! ${long}`, "Jam/B.md": "a b a jams" });
  expect(await found('"a a b jam"')).toEqual(["A.md"]);
  expect(await found("-jam")).toEqual(["Jam/B.md"]);
  expect(await found(`"${long}"`)).toEqual(["A.md"]);
  expect(await found(`"${long.replace("w60", "w6")}"`)).toEqual([]);
});

test.each(["\n", "\r\n"])("a hit names the section that answers, as fetch takes it (%j)", async (ending) => {
  const sections = ["# Log", "# Café", "## Log", "## Log[2]", "## ^odd", "## @outline", "## C# & 庭", "# log"];
  const text = `\ufeff${sections.map((heading, n) => `${heading}\ncafe\u0301 word${n}\n`).join("")}`.replaceAll(
    "\n",
    ending,
  );
  const { ask } = await indexOf({ "A.md": text });
  for (const n of sections.keys()) {
    for (const useRegex of [false, true]) {
      const [hit] = (await ask(`word${n}`, { useRegex })).hits;
      expect(hit?.snippet.slice(0, 10)).toBe(`café word${n}`);
      expect(hit?.heading).toMatch(/^[^^@]/);
      expect(findHeading(parseNote(text), hit?.heading ?? "").line).toBe(2 * n);
    }
  }
});

test("the snippet is the passage with most of the question, also deep in a long note", async () => {
  const filler = "Другие слова. ".repeat(20_000);
  const { ask } = await indexOf({ "A.md": `quince\n\n${"x ".repeat(300)}\nquince jam\n`, "B.md": `${filler}\nmedlar` });
  expect((await ask("quince jam")).hits[0]?.snippet).toBe("quince jam");
  expect((await ask("medlar")).hits[0]?.snippet).toBe("medlar");
});

test("pages of any size follow one order", async () => {
  const text = (n: number) => `${"quince ".repeat(1 + (n % 4))}${"x ".repeat(n % 9)}jam`;
  const { ask } = await indexOf(Object.fromEntries(Array.from({ length: 90 }, (_, n) => [`${n}.md`, text(n)])));
  const pages = await Promise.all(Array.from({ length: 13 }, (_, n) => ask("quince jam", { offset: 7 * n, limit: 7 })));
  expect(pages.flatMap(({ hits }) => hits)).toEqual((await ask("quince jam")).hits);
});

test("files that Obsidian excludes come last", async () => {
  const { found } = await indexOf({
    ".obsidian/app.json": JSON.stringify({ userIgnoreFilters: ["archive/", "/draft\\d/", "/(/", "", 7] }),
    "Archive/moss.md": "moss",
    "Draft1.md": "moss moss",
    "Z.md": "a little moss",
  });
  expect(await found("moss")).toEqual(["Z.md", "Archive/moss.md", "Draft1.md"]);
  expect((await found("-fern"))[0]).toBe("Z.md");
});

test("notes that would take the parser or Unicode normalization too long are still found", async () => {
  const { found } = await indexOf({
    "Huge.md": `${"- a\n".repeat(400_000)}moss`,
    "Marks.md": `- [ ] moss #a${"\u0301\u0316".repeat(500_000)}`,
    "A.md": "moss",
  });
  expect((await found("moss")).sort()).toEqual(["A.md", "Huge.md", "Marks.md"]);
});
