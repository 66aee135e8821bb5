import { readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { auditLines, callerOf } from "../../support/caller.js";
import { ON_DISK } from "../../support/stores.js";
import { type Files, temporaryFolder } from "../../support/vault.js";
import { canvas, tree, withNotes } from "./support.js";

/** Checks that the vault is then as `after` says, apart from files with no text, and that undo restores it. */
async function expectMove(files: Files, from: string, to: string, after: Files) {
  const { vault, ok } = await withNotes(files);
  const before = tree(vault);
  const { data } = await ok("move_note", { from, to });
  expect(tree(vault)).toMatchObject(after);
  await ok("undo_write", { writeId: data.writeId });
  expect(tree(vault)).toEqual(before);
}

test("links follow a rename with their fragments and labels, and the files are reported and audited", async () => {
  const { vault, stateDir, ok, found } = await withNotes({
    "Oak.md": "acorn",
    "B.md": "[[Oak#Bark|tree]] [t](Oak.md)",
  });
  const { resultPath, data } = await ok("move_note", { from: "Oak.md", to: "Elm" });
  expect(tree(vault)).toEqual({ "Elm.md": "acorn", "B.md": "[[Elm#Bark|tree]] [t](Elm.md)" });
  expect([resultPath, data]).toEqual([
    "Elm.md",
    { filePath: "Elm.md", from: "Oak.md", linksUpdated: 2, filesUpdated: 1, updated: ["B.md"], writeId: data.writeId },
  ]);
  expect(auditLines(stateDir)).toMatchObject([{ targetPath: "Oak.md", paths: ["Elm.md", "Oak.md", "B.md"] }]);
  expect(await found("acorn")).toEqual(["Elm.md"]);
});

test("every kind of link takes a name that needs escaping, and code is left alone", async () => {
  const note = (wiki: string, double: string, single: string, encoded: string) =>
    [
      `\ufeff---\nup: "[[${double}]]"\nalso: ['[[${single}|x]]']\nsay: Oak\n---`,
      `![[${wiki}#^id]] [[ ${wiki}.md ]] [t](${encoded}.md#Bark "Oak") [t](<${wiki}.md>) \`[[Oak]]\``,
      `| a |\n|---|\n| [[${wiki}\\|x]] |\n\n[ref]: ${encoded}.md\n\n~~~\n[[Oak]]\n~~~\n\n    [[Oak]]\n`,
    ]
      .join("\n\n")
      .replaceAll("\n", "\r\n");
  const map = (name: string) =>
    canvas({ id: "Oak.md", type: "file", file: `${name}.md` }, { text: `Oak\n[[${name}]]` });
  const quote = process.platform === "win32" ? "" : '"';
  const name = `It's ${quote}É (1)`;
  await expectMove(
    { "Oak.md": "[[Oak#A]] [[#A]]", "B.md": note("Oak", "Oak", "Oak", "Oak"), "M.canvas": map("Oak") },
    "Oak",
    name,
    {
      [`${name}.md`]: `[[${name}#A]] [[#A]]`,
      "B.md": note(name, name.replace('"', '\\"'), name.replace("'", "''"), `It's%20${quote}É%20%281%29`),
      "M.canvas": map(name),
    },
  );
});

test("each link keeps its form, and one that still leads there is not touched", async () => {
  const links = "[[oak]] [[A/Oak]] [[/A/Oak]] [t](../A/Oak.md) [t](./../A/Oak.md)";
  await expectMove({ "A/Oak.md": "", "B/N.md": links }, "A/Oak", "B/Sub/", {
    "B/Sub/Oak.md": "",
    "B/N.md": "[[oak]] [[B/Sub/Oak]] [[/B/Sub/Oak]] [t](Sub/Oak.md) [t](./Sub/Oak.md)",
  });
  const relative = {
    ".obsidian/app.json": '{"newLinkFormat":"relative"}',
    "A/Été.md": "",
    "A/N.md": "[t](%C3%89t%C3%A9.md)",
  };
  await expectMove(relative, "A/Été", "B/Çà", { "A/N.md": "[t](../B/%C3%87%C3%A0.md)" });
});

test("a moved note's own links lead where they led, even those to missing files", async () => {
  const files = { "A/N.md": "[![](./p.png)](../T.md) [[Twin]] [[./Gone]] [[Gone]]", "A/p.png": "", "T.md": "" };
  await expectMove({ ...files, "A/Twin.md": "", "B/C/Twin.md": "" }, "A/N", "B/C", {
    "B/C/N.md": "[![](../../A/p.png)](../../T.md) [[A/Twin]] [[../../A/Gone]] [[Gone]]",
  });
});

test("a link that the new name would capture is made explicit", async () => {
  const files = { "X/Oak.md": "", "Far/Elm.md": "", "N.md": "[[Elm|e]] [[Oak]]" };
  await expectMove(files, "X/Oak", "Elm", { "N.md": "[[Far/Elm|e]] [[Elm]]" });
});

test("a folder moves with the links into it, out of it and within it", async () => {
  const files = {
    "Old/A.md": "[[./Sub/B]] [[Old/Sub/B]] [t](../N.md)",
    "Old/Sub/B.md": "",
    "N.md": "[[A]] [[Old/A]] [[Sub/B]]",
    "M.canvas": canvas({ file: "Old/A.md" }),
  };
  await expectMove(files, "Old", "Far/New", {
    "Far/New/A.md": "[[./Sub/B]] [[Far/New/Sub/B]] [t](../../N.md)",
    "N.md": "[[A]] [[Far/New/A]] [[Sub/B]]",
    "M.canvas": canvas({ file: "Far/New/A.md" }),
  });
});

test("a change of case reaches canvases, and a name in another Unicode form is the same name", async () => {
  const files = { "oak.md": "", "N.md": "[[oak]]", "M.canvas": canvas({ file: "oak.md" }) };
  await expectMove(files, "oak", "Oak", { "Oak.md": "", "N.md": "[[oak]]", "M.canvas": canvas({ file: "Oak.md" }) });
  const { vault, ok, refused } = await withNotes({ "Cafe\u0301.md": "", "N.md": "[[Caf\u00e9]]" });
  await refused("conflict", "move_note", { from: "N", to: "Caf\u00e9" });
  await ok("move_note", { from: "Caf\u00e9", to: "Bar" });
  expect(tree(vault)).toEqual({ "Bar.md": "", "N.md": "[[Bar]]" });
});

test("files that are not text keep their bytes and extension, and unreadable notes are named", async () => {
  const bytes = Buffer.from([0xff, 0xfe, 0]);
  const { vault, ok } = await withNotes({ "a.png": bytes, "Odd.md": bytes, "N.md": "![[a.png|90]] [[Odd]]" });
  await ok("move_note", { from: "a.png", to: "Pictures/v1.2" });
  const { data } = await ok("move_note", { from: "Odd", to: "Even" });
  expect(data).toMatchObject({ unreadable: ["Even.md"], notice: expect.stringContaining("not checked") });
  expect(["Pictures/v1.2.png", "Even.md"].map((path) => readFileSync(vault.at(path)))).toEqual([bytes, bytes]);
  expect(vault.read("N.md")).toBe("![[v1.2.png|90]] [[Even]]");
});

test("a link that another program saved a moment ago is followed", async () => {
  const { vault, ok, found } = await withNotes({ "Oak.md": "acorn", "Old.md": "" });
  await found("acorn");
  vault.write("Deep/New/N.md", "[[Oak]]");
  vault.write("Old.md", "[[Oak]]");
  await ok("move_note", { from: "Oak", to: "Elm" });
  expect([vault.read("Deep/New/N.md"), vault.read("Old.md")]).toEqual(["[[Elm]]", "[[Elm]]"]);
  await ok("move_note", { from: "Elm", to: "Ash", dryRun: true });
  vault.write("M.canvas", canvas({ file: "Elm.md" }));
  await ok("move_note", { from: "Elm", to: "Ash" });
  expect(vault.read("M.canvas")).toBe(canvas({ file: "Ash.md" }));
});

test("a preview and a retry write nothing more, and links can be left as they are", async () => {
  const { vault, ok } = await withNotes({ "In/Oak.md": "", "N.md": "[[Oak]]\n" });
  const { diff } = (await ok("move_note", { from: "In/Oak", to: "Elm", dryRun: true })).data;
  expect(diff).toMatch(/^rename from In\/Oak.md\nrename to Elm.md\n.*-\[\[Oak\]\]\n\+\[\[Elm\]\]/s);
  const call = { from: "In/Oak", to: "/", requestId: "1" };
  expect(await ok("move_note", call)).toEqual(await ok("move_note", call));
  await ok("move_note", { from: "Oak", to: "Elm", updateLinks: false });
  expect(tree(vault)).toEqual({ ...(ON_DISK && { In: null }), "Elm.md": "", "N.md": "[[Oak]]\n" });
});

test("a long list of touched files is cut, and counted whole", async () => {
  const linking = Array.from({ length: 60 }, (_, n) => [`${"n".repeat(150)}${n}.md`, "[[Oak]]"]);
  const { ok } = await withNotes({ "Oak.md": "", ...Object.fromEntries(linking) });
  const { data } = await ok("move_note", { from: "Oak", to: "Elm" });
  expect([data.filesUpdated, data.updated.length]).toEqual([60, 31]);
});

test("what cannot be moved, or linked to, is refused with the next step", async () => {
  const { vault, refused } = await withNotes({ "A.md": "", "A/B.md": "", "N.md": "[[A/B]]" });
  const before = tree(vault);
  const cases = [
    ["ambiguous", "A", "Z", "A.md or the folder A/"],
    ["not_found", "Bb", "Z", "Similar: "],
    ["not_found", "p.png", "Z", "No file at p.png"],
    ["not_found", "N/", "Z", "No folder"],
    ["invalid_input", "/", "Z", "not the vault"],
    ["invalid_input", "N", "", "empty"],
    ["invalid_input", "A/B", "A", "there already"],
    ["invalid_input", "A/", "A/Sub/", "into itself"],
    ["conflict", "A/B", "n", "already exists"],
    ["invalid_input", "N", "a: b", "colon"],
    ...["a#b", "a|b", "a^b", "a[[b", "a]]b", "a%%b", "a#/b"].map((to) => ["invalid_input", "N", to, "Links cannot"]),
  ];
  for (const [code = "", from, to, words = ""] of cases) {
    expect(await refused(code, "move_note", { from, to })).toContain(words);
  }
  expect(tree(vault)).toEqual(before);
});

test("a move is refused if a link to the new place could not be written", async () => {
  const { vault, refused } = await withNotes({ "A/B.md": "", "C#/D.md": "", "N.md": "[[A/B]]" });
  expect(await refused("invalid_input", "move_note", { from: "A/B", to: "C#" })).toContain('link to "C#/B"');
  expect(vault.has("A/B.md")).toBe(true);
});

test("no action reaches outside the vault or into a dot-folder, and none works without its scope", async () => {
  const { vault, url, act, ok } = await withNotes({ "A.md": "", ".obsidian/a.md": "", "x/.git/a.md": "" });
  const outside = temporaryFolder();
  symlinkSync(outside, vault.at("Out"), "junction");
  vault.write("Out/a.md", "outside");
  for (const path of [
    ".OBSIDIAN/a.md",
    "x/.git/a.md",
    "../vault2/a.md",
    ".trash/a.md",
    ...(ON_DISK ? ["Out/a.md"] : []),
  ]) {
    const replies = [
      await act("move_note", { from: path, to: "B" }),
      await act("move_note", { from: "A", to: path.replace("a.md", "") }),
      await act("delete_note", { filePath: path }),
      await act("set_properties", { filePath: path, set: { a: 1 } }),
    ];
    for (const { error } of replies) expect(error?.code, path).toMatch(/^(forbidden|invalid_input|not_found)$/);
  }
  expect([vault.read("Out/a.md"), vault.has("Out/A.md") && process.platform === "linux"]).toEqual(["outside", false]);
  const adder = await callerOf(url, ["obsidian:read", "obsidian:write"]);
  await adder.refused("insufficient_scope", "move_note", { from: "A", to: "B" });
  await adder.refused("insufficient_scope", "delete_note", { filePath: "A" });
  await adder.refused("insufficient_scope", "set_properties", { filePath: "A", set: { a: 1 } });
  expect((await ok("move_note", { from: "A", to: "Wait... what" })).resultPath).toBe("Wait... what.md");
});

test("hidden notes leave no trace and stay as they are, and notes closed to writing are reported", async () => {
  const files = { "Open/A.md": "", "Open/B.md": "[[A]]", "Shut/C.md": "[[A]]" };
  const hidden = { "Private/P.md": "[[A]]", "Private/Z.md": "", "Private/Bad.md": Buffer.from([0xff]) };
  const rules = { VAULTGATE_WRITE_FOLDERS: "Open" };
  const plain = await withNotes(files, rules);
  const { vault, ok, refused } = await withNotes(
    { ...files, ...hidden },
    { ...rules, VAULTGATE_HIDDEN_FOLDERS: "Private" },
  );
  for (const [action, input] of [
    ["move_note", { from: "Open/A", to: "Open/Z", dryRun: true }],
    ["delete_note", { filePath: "Open/A", dryRun: true }],
    ["move_note", { from: "Private/P", to: "Open/P" }],
    ["delete_note", { filePath: "Private/" }],
  ] as const) {
    const reply = await plain.act(action, input);
    if (reply.success) expect(await ok(action, input)).toEqual(reply);
    else expect(await refused(reply.error.code, action, input)).toBe(reply.error.message);
  }
  for (const [from, to] of [
    ["Open/A", "Private/"],
    ["Open/A", "Shut/"],
    ["Shut/C", "Open/"],
    ["Open/", "Other"],
  ]) {
    await refused("forbidden", "move_note", { from, to });
  }
  const { data } = await ok("move_note", { from: "Open/A", to: "Open/Z" });
  expect(data).toMatchObject({
    updated: ["Open/B.md"],
    notUpdated: ["Shut/C.md"],
    notice: expect.stringContaining("may not write"),
  });
  expect(["Open/B.md", "Shut/C.md", "Private/P.md"].map(vault.read)).toEqual(["[[Z]]", "[[A]]", "[[A]]"]);
});

test("links follow in a list of properties that is indented with tabs", async () => {
  const listing = (name: string) => `---\r\nup:\r\n\t- "[[${name}]]"\r\n\t- '[[${name}|tree]]'\r\n---\r\n`;
  await expectMove({ "Oak.md": "acorn", "B.md": listing("Oak") }, "Oak.md", "Elm", { "B.md": listing("Elm") });
});
