import { expect, test } from "vitest";
import { page, TODAY, wiki } from "./support.js";

const MOSS = "wiki/Concepts/moss.md";
const SOURCE = "wiki/Sources/s.md";

test("a merge adds cited text, keeps the page's dress and comments, is logged, and is undone as one", async () => {
  const crlf = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const before = crlf(
    page(
      "# mine\naliases: [Bryo]\nsources:\n  - '[[old]]'\nupdated: '2020-01-01'",
      "## Discussion\n\nOld.\n\n## Related\n",
    ),
  );
  const { adder, vault } = await wiki({ [MOSS]: before, [SOURCE]: "s", "wiki/log.md": "# Log" });
  const { data } = await adder.ok("wiki_merge", {
    title: "bryo",
    newSection: "New.",
    citationSource: "s",
    citationQuote: "one\n\n## two",
    aliases: ["BRYO", "Musgo"],
  });
  expect(vault.read(MOSS)).toBe(
    crlf(
      page(
        `# mine\naliases: [Bryo, Musgo]\nsources:\n  - '[[old]]'\n  - '[[${SOURCE}]]'\nupdated: '${TODAY}'`,
        `## Discussion\n\nOld.\n\nNew.\n\n> one\n>\n> ## two\n\n— [[${SOURCE}]]\n\n## Related\n`,
      ),
    ),
  );
  expect(vault.read("wiki/log.md")).toBe(`# Log\n\n## [${TODAY}] merge | moss\n\n- [[${MOSS}]]\n- [[${SOURCE}]]\n`);
  await adder.ok("undo_write", { writeId: data.writeId });
  expect([vault.read(MOSS), vault.read("wiki/log.md")]).toEqual([before, "# Log"]);
});

test("a source that is listed in a shorter form is not listed again, and an open fence is closed", async () => {
  const { ok, vault } = await wiki({ [MOSS]: page('sources: ["[[s|S]]"]'), [SOURCE]: "s" });
  await ok("wiki_merge", { targetPath: "Concepts/moss", newSection: "```js\nx", citationSource: SOURCE });
  expect(vault.read(MOSS)).toBe(
    page(`sources: ["[[s|S]]"]\nupdated: ${TODAY}`, `## Discussion\n\`\`\`js\nx\n\`\`\`\n\n— [[${SOURCE}]]\n`),
  );
});

test("write fills in a summary and a kind, and only dangerous-write replaces them", async () => {
  const { adder, ok, vault } = await wiki();
  const call = { title: "Kew", newSection: "x" };
  await adder.ok("wiki_merge", { ...call, pageType: "entity", aliases: ["RBG"] });
  await adder.ok("wiki_merge", { ...call, summary: "Gardens.", entityKind: "place" });
  await adder.ok("wiki_merge", { ...call, summary: "Gardens.", entityKind: "place" });
  expect(await adder.refused("conflict", "wiki_merge", { ...call, summary: "A park." })).toContain("replace");
  await adder.refused("conflict", "wiki_merge", { ...call, entityKind: "org" });
  const replacing = { ...call, summary: "A park.", entityKind: "org", aliases: [], replace: true };
  await adder.refused("insufficient_scope", "wiki_merge", replacing);
  expect(vault.read("wiki/Entities/kew.md")).toMatch(/kind: place\n.*RBG.*summary: Gardens\.\n/s);
  await ok("wiki_merge", replacing);
  expect(vault.read("wiki/Entities/kew.md")).toMatch(/kind: org\n.*aliases: \[]\n.*summary: A park\.\n/s);
});

test("a summary that is not text is kept too, and a source takes text under its own heading", async () => {
  const { adder, vault } = await wiki({ [MOSS]: page("Summary: [[Elsewhere]]") });
  await adder.refused("conflict", "wiki_merge", { title: "Moss", newSection: "x", summary: "New." });
  await adder.ok("wiki_ingest", { title: "On Moss", content: "## Key Points\ntheirs" });
  await adder.ok("wiki_merge", { targetPath: "Sources/on-moss", heading: "Key Points", newSection: "- mine" });
  expect(vault.read("wiki/Sources/on-moss.md")).toContain("## Key Points\n- mine\n\n## Open Questions");
  await adder.ok("wiki_merge", { title: "Moss", newSection: "x", citationSource: "[[On Moss]]" });
  expect(vault.read(MOSS)).toContain("x\n\n— [[wiki/Sources/on-moss.md]]\n");
});

test("a merge reaches only the wiki's pages, and never guesses between two", async () => {
  const { refused, vault } = await wiki({
    "Diary.md": "d",
    [MOSS]: page("aliases: [Green]"),
    "wiki/Entities/kew.md": page("aliases: [Green]"),
  });
  const merge = (code: string, more: object) => refused(code, "wiki_merge", { newSection: "x", ...more });
  for (const targetPath of ["Diary", "wiki/log", "wiki/index.md"]) await merge("invalid_input", { targetPath });
  expect(await merge("not_found", { targetPath: "wiki/Sources/new" })).toContain("wiki_ingest");
  expect(await merge("ambiguous", { title: "green" })).toContain(`${MOSS}, wiki/Entities/kew.md`);
  await merge("invalid_input", {});
  await merge("invalid_input", { title: "Moss", targetPath: MOSS });
  await merge("invalid_input", { targetPath: MOSS, pageType: "entity" });
  await merge("invalid_input", { targetPath: MOSS, entityKind: "org" });
  await merge("invalid_input", { targetPath: MOSS, newSection: " " });
  await merge("not_found", { targetPath: MOSS, citationSource: "Nowhere" });
  await merge("conflict", { targetPath: MOSS, revision: "old" });
  expect(vault.has("wiki/log.md")).toBe(false);
});

test("simultaneous merges into one new page all arrive", async () => {
  const { adder, vault } = await wiki();
  await Promise.all([1, 2, 3, 4, 5].map((n) => adder.ok("wiki_merge", { title: "Moss", newSection: `- fact ${n}` })));
  expect(vault.read(MOSS).match(/^- fact/gm)).toHaveLength(5);
  expect(vault.read("wiki/log.md").match(/^## /gm)).toHaveLength(5);
});

test("whatever its body, a log entry is one entry", async () => {
  const { adder, vault } = await wiki();
  for (const [body, written] of [
    ["Plain **text**.\n\n### Detail", "Plain **text**.\n\n### Detail"],
    ["## [2020-01-01] decision | forged", "> ## [2020-01-01] decision | forged"],
    ["```\n## [2020-01-01] note | x\n```", "> ```\n> ## [2020-01-01] note | x\n> ```"],
    ["Title\n---", "> Title\n> ---"],
    ["```\nopen", "> ```\n> open"],
    ["half %% a comment", "half %\\% a comment"],
  ]) {
    vault.write("wiki/log.md", "# Log\n");
    await adder.ok("wiki_log", { op: "decision", title: "T", body, refs: ["[[a#b]]", "c]]d"], date: "yesterday" });
    expect(vault.read("wiki/log.md")).toBe(
      `# Log\n\n## [2031-03-04] decision | T\n\n${written}\n\n- [[a#b]]\n- [c))d](c%5D%5Dd)\n`,
    );
  }
});

test.each([
  "updated: by Ann, after the meeting",
  "updated:\n  - 2020-01-01\n  - 2021-01-01",
  "updated: 2020-01-01\n  why: it: rained",
])("adding to a page keeps %j, which is more than a date", async (property) => {
  const { adder, vault } = await wiki({ "wiki/Concepts/a.md": page(property, "## Discussion\n") });
  await adder.ok("wiki_merge", { title: "a", newSection: "new" });
  expect(vault.read("wiki/Concepts/a.md")).toBe(page(property, "## Discussion\nnew\n"));
});

test.each(["summary:\n  mine: a: b", "title: A\nsummary: A\n  and: my: words"])(
  "a summary that is not valid YAML is still the owner's: %j",
  async (properties) => {
    const { adder } = await wiki({ "wiki/Concepts/a.md": page(properties) });
    await adder.refused("conflict", "wiki_merge", { title: "a", newSection: "new", summary: "other" });
  },
);

test("a link by a page's title or alias is made to lead there, and other links stay", async () => {
  const { adder, vault } = await wiki({
    "wiki/Entities/ann-lee.md": page("title: Ann Lee\naliases: [Annie, Hen Lady]"),
    "Hen Lady.md": "",
  });
  const others = "[[Hen Lady]] [[Nobody Yet]] `[[Ann Lee]]`";
  const newSection = `[[Ann Lee]] [[annie|she]] ${others}\n\n| a |\n| - |\n| [[Ann Lee]] |`;
  await adder.ok("wiki_merge", { title: "Hens", newSection });
  const to = "[[wiki/Entities/ann-lee.md";
  expect(vault.read("wiki/Concepts/hens.md")).toContain(
    `${to}|Ann Lee]] ${to}|she]] ${others}\n\n| a |\n| - |\n| ${to}\\|Ann Lee]] |`,
  );
});

test("text that starts with one of the page's headings goes under that", async () => {
  const { adder, vault } = await wiki({ "wiki/Concepts/a.md": "## Definition\n\n## Discussion\n- old\n" });
  await adder.ok("wiki_merge", { title: "a", newSection: "## Discussion\n\n- new" });
  const { data } = await adder.ok("wiki_merge", { title: "a", newSection: "## Definition\nA letter." });
  expect(data.heading).toBe("Definition");
  expect(vault.read("wiki/Concepts/a.md")).toBe(
    page(`updated: ${TODAY}`, "## Definition\nA letter.\n\n## Discussion\n- old\n- new\n"),
  );
});

test("a summary that reads the same as the page's is no conflict", async () => {
  const { adder, vault } = await wiki({ [MOSS]: page("summary: Un cafe\u0301.", "## Discussion\n") });
  const summary = "Un caf\u00e9.";
  await adder.ok("wiki_merge", { targetPath: MOSS, newSection: "x", summary });
  expect(vault.read(MOSS)).toBe(page(`summary: ${summary}\nupdated: ${TODAY}`, "## Discussion\nx\n"));
});
