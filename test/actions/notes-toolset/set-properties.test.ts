import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withNotes } from "./support.js";

type Case = [before: string, input: object, after: string];

/** One server for all the cases, each in a note of its own. */
async function check(cases: Case[]): Promise<void> {
  const { vault, ok } = await withNotes(Object.fromEntries(cases.map(([before], at) => [`${at}.md`, before])));
  for (const [at, [before, input, after]] of cases.entries()) {
    await ok("set_properties", { filePath: `${at}`, ...input });
    expect(vault.read(`${at}.md`), before).toBe(after);
  }
}

const field = (edit: object) => ({ fields: [{ key: "k", ...edit }] });

test("one property changes one line, whatever the note's line endings", async () => {
  const kept = '---\n# keep\nday: 2031-02-03\nat: 14:30\nup: "[[Shed]]"\n';
  await check([
    [`${kept}---\n`, { set: { done: true } }, `${kept}done: true\n---\n`],
    ["---\r\nk: 1\r\n---", { set: { j: 2 } }, "---\r\nk: 1\r\nj: 2\r\n---"],
    ["\ufeff---\r\nk: 1\r\n---", { set: { j: 2 } }, "\ufeff---\r\nk: 1\r\nj: 2\r\n---"],
    ["---\na: 1.0\nb: 2\n---\n", { set: { A: 1, c: 3 }, unsetOthers: true }, "---\na: 1.0\nc: 3\n---\n"],
    ["", { set: { tags: "#a, b", aliases: "C, D" } }, "---\ntags:\n  - a\n  - b\naliases:\n  - C, D\n---\n"],
  ]);
});

test("a tag goes from the properties and the text, with one space and nothing else", async () => {
  const remove = { removeTags: ["#Soon"] };
  await check([
    ["go #soon\n- a\n    - b [[#soon]]", remove, "go\n- a\n    - b [[#soon]]"],
    ["---\ntags: [soon, x]\n---\n#soon now `#soon` #soon/ish", remove, "---\ntags: [x]\n---\nnow `#soon` #soon/ish"],
    ["a #soon#b, #soon #SOON.  \n", remove, "a #b,.  \n"],
    ["a\r\n#soon #soon\r\nb\r\n", remove, "a\r\nb\r\n"],
    ["- #soon\n  - child\n- #soon\n> #soon x\n", remove, "-\n  - child\n> x\n"],
    ["#soon\n\n---\n```\n#soon\n```\n", remove, "\n---\n```\n#soon\n```\n"],
    ["---\ntags: [#soon, #x]\n---\n", remove, '---\ntags:\n  - "#x"\n---\n'],
    ["---\ntags: soon, x\n---\n", remove, "---\ntags:\n  - x\n---\n"],
    ['---\nTags:\n- "#a"\n---\n', { addTags: ["A", "#b/c"] }, '---\nTags:\n- "#a"\n- "b/c"\n---\n'],
  ]);
});

test("inline fields are changed where they stand, added and removed", async () => {
  await check([
    ["**K**:: 1\n`k:: 2`\n", field({ value: 5 }), "**K**:: 5\n`k:: 2`\n"],
    ["a (k::) b\n", field({ value: "[[N]]" }), "a (k:: [[N]]) b\n"],
    ["k:: 1\nk:: 2\n", field({ value: "3", lineNumber: 2 }), "k:: 1\nk:: 3\n"],
    ["a:: 1\r\n\r\nText\r\n", field({ value: "2" }), "a:: 1\r\nk:: 2\r\n\r\nText\r\n"],
    ["k:: 1\n", field({ op: "add", value: "2" }), "k:: 1\nk:: 2\n"],
    ["Text\n", field({ value: "2", syntax: "paren" }), "Text\n\n(k:: 2)\n"],
    ["---\na: 1\n---\nText\n", field({ value: "2", insertAt: "start" }), "---\na: 1\n---\nk:: 2\n\nText\n"],
    ["- [ ] Go 📅 2031-02-03 #t ^id", field({ value: "2", lineNumber: 1 }), "- [ ] Go [k:: 2] 📅 2031-02-03 #t ^id"],
    ["| a |\n|---|\n| b |\n", field({ value: "2", lineNumber: 3 }), "| a |\n|---|\n| b [k:: 2] |\n"],
    ["k:: 1\na [k:: 2] b\n- k:: 3\n", field({ op: "remove" }), "a b\n"],
    [
      "a:: 1\nText\n",
      {
        set: { p: 1 },
        fields: [
          { key: "a", op: "remove", lineNumber: 1 },
          { key: "b", value: "2", lineNumber: 2 },
        ],
      },
      "---\np: 1\n---\nText [b:: 2]\n",
    ],
  ]);
});

test("a call that cannot be carried out whole changes nothing", async () => {
  const text = "---\na: 1\n---\nk:: 1\nk:: 2\n```\ncode\n```\n";
  const bytes = Buffer.from([0xff, 0xfe, 0]);
  const { vault, refused } = await withNotes({ "A.md": text, "Bytes.md": bytes });
  const deep = JSON.parse(`${"[".repeat(20)}${"]".repeat(20)}`);
  const cases: [string, object, string][] = [
    ["invalid_input", { set: { a: null } }, "use unset"],
    ["invalid_input", { set: { a: 2 }, unset: ["a"] }, "in both"],
    ["invalid_input", { set: { a: deep } }, "levels deep"],
    ["too_large", { set: { a: "x".repeat(70_000) } }, "65,536"],
    ["invalid_input", { set: { a: 2 }, addTags: ["two words"] }, "not a tag"],
    ["invalid_input", { set: { tags: [{ a: 1 }] } }, "not a tag"],
    ["ambiguous", field({ value: "3" }), "line 4, 5"],
    ["invalid_input", field({}), "needs a value"],
    ["invalid_input", field({ value: "a\nb" }), "one line"],
    ["invalid_input", field({ value: "3", lineNumber: 2 }), "lines 4 to 9"],
    ["invalid_input", field({ value: "3", lineNumber: 7 }), "code holds no fields"],
    ["invalid_input", field({ key: "j", value: "3", lineNumber: 4 }), "hide another field"],
    ["conflict", { set: { a: 2 }, revision: "old" }, "has changed"],
    ["invalid_input", { filePath: "Bytes", set: { a: 2 } }, "not UTF-8"],
  ];
  for (const [code, input, words] of cases) {
    expect(await refused(code, "set_properties", { filePath: "A", ...input })).toContain(words);
  }
  expect([vault.read("A.md"), readFileSync(vault.at("Bytes.md"))]).toEqual([text, bytes]);
});

test("it says what was not there to remove, and when Obsidian cannot read the properties", async () => {
  const { ok } = await withNotes({ "A.md": "---\nt: a: b\n---\n" });
  const { data } = await ok("set_properties", {
    filePath: "A",
    unset: ["x"],
    removeTags: ["y"],
    ...field({ op: "remove" }),
  });
  expect(data).toEqual({
    filePath: "A.md",
    revision: expect.any(String),
    absent: ["x", "#y", "k::"],
    notice: expect.stringContaining("not valid YAML"),
  });
  expect((await ok("set_properties", { filePath: "A", set: { t: "a: b" } })).data.notice).toBeUndefined();
});
