import { chmodSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { connected } from "../support/caller.js";
import { setClock } from "../support/clock.js";
import { diskTest } from "../support/stores.js";

test("append_note adds at the end, the start or under a heading, and keeps the note's dress", async () => {
  const head = "\ufeff---\r\nzip: 01234\r\n---\r\n";
  const { ok, vault } = await connected({ "A.md": `${head}# Jobs\r\n\r\n- one\r\n\r\n# Notes\r\n\r\nlast` });
  chmodSync(vault.at("A.md"), 0o664);
  const before = statSync(vault.at("A.md"));
  await ok("append_note", { filePath: "A", content: "$& end\nmore" });
  await ok("append_note", { filePath: "A", content: "top", mode: "prepend" });
  const { data } = await ok("append_note", { filePath: "A", content: "- two", heading: "Jobs" });
  expect(vault.read("A.md")).toBe(
    `${head}top\r\n\r\n# Jobs\r\n\r\n- one\r\n- two\r\n\r\n# Notes\r\n\r\nlast\r\n\r\n$& end\r\nmore\r\n`,
  );
  expect(data).toMatchObject({ lineNumber: 9, revision: (await ok("fetch", { id: "A" })).data.revision });
  const { mode, ino, birthtimeMs } = before;
  expect(statSync(vault.at("A.md"))).toMatchObject({ mode, ino, birthtimeMs });
});

test("append_note creates a note only when asked to, and a refusal creates nothing", async () => {
  const { ok, refused, vault } = await connected();
  await refused("not_found", "append_note", { filePath: "New/A", content: "x" });
  await refused("not_found", "append_note", { filePath: "New/A", content: "x", heading: "H", createIfMissing: true });
  expect(vault.has("New")).toBe(false);
  expect((await ok("append_note", { filePath: "New/A", content: "x", createIfMissing: true })).data.created).toBe(true);
  expect(vault.read("New/A.md")).toBe("x\n");
});

test("create_note never replaces a note, in any case or Unicode form", async () => {
  const { ok, refused, vault } = await connected({ "Seeds/Cafe\u0301.md": "kale" });
  for (const filePath of ["Seeds/Caf\u00e9", "seeds/CAFE\u0301.MD"]) {
    expect(await refused("conflict", "create_note", { filePath, content: "leek" })).toContain("append_note");
  }
  expect(vault.read("Seeds/Cafe\u0301.md")).toBe("kale");
  expect((await ok("create_note", { filePath: "seeds/Node.js", content: "x" })).resultPath).toBe("Seeds/Node.js.md");
  expect(statSync(vault.at("Seeds/Node.js.md")).mode).toBe(statSync(vault.at("Seeds/Cafe\u0301.md")).mode);
});

test("a canvas's name makes no note, unless it ends in .md", async () => {
  const { ok, refused, vault } = await connected();
  expect(await refused("invalid_input", "create_note", { filePath: "Map.canvas", content: "{}" })).toContain(
    "edit_canvas",
  );
  await refused("invalid_input", "append_note", { filePath: "Map.canvas", content: "{}", createIfMissing: true });
  expect(vault.has("Map.canvas.md")).toBe(false);
  await ok("create_note", { filePath: "Map.canvas.md", content: "x\n" });
  expect(vault.read("Map.canvas.md")).toBe("x\n");
});

test("create_note fills in a template, or makes a folder", async () => {
  setClock("2031-03-01T10:00Z");
  const { ok, refused, vault } = await connected({
    ".obsidian/templates.json": '{"folder":"Forms"}',
    "Forms/Meeting.md": "# {{title}} on {{date}}\n\nIn {{room}}. <% tp.date.now() %>\n",
  });
  const input = { filePath: "Kickoff", template: "meeting", variables: { room: "{{date}}" }, content: "Agreed." };
  expect((await ok("create_note", input)).data.notice).toContain("Templater");
  expect(vault.read("Kickoff.md")).toBe("# Kickoff on 2031-03-01\n\nIn {{date}}. <% tp.date.now() %>\n\nAgreed.\n");
  expect((await ok("create_note", { filePath: "Bare", template: "meeting" })).data.unfilled).toEqual(["room"]);
  await refused("not_found", "create_note", { filePath: "B", template: "Nope" });
  await refused("invalid_input", "create_note", { filePath: "B", variables: { a: "b" } });
  await refused("invalid_input", "create_note", { filePath: "Box/", content: "x" });
  expect((await ok("create_note", { filePath: "Box/Inner/" })).resultPath).toBe("Box/Inner/");
  expect(statSync(vault.at("Box/Inner")).isDirectory()).toBe(true);
});

test("create_daily_note follows the vault's settings and leaves an existing note alone", async () => {
  setClock("2031-03-02T03:00Z", "America/Denver");
  const { ok, vault } = await connected({
    ".obsidian/daily-notes.json": '\ufeff{"folder":"Days/","format":"YYYY/MM-DD","template":"T"}',
    "T.md": "# {{date:dddd}}\n",
  });
  expect(await ok("create_daily_note")).toMatchObject({ resultPath: "Days/2031/03-01.md", data: { created: true } });
  await ok("append_note", { filePath: "@daily", content: "rain" });
  expect((await ok("create_daily_note")).data).toMatchObject({ created: false });
  expect(vault.read("Days/2031/03-01.md")).toBe("# Saturday\nrain\n");
  await ok("append_note", { filePath: "@daily:tomorrow", content: "sun" });
  expect(vault.read("Days/2031/03-02.md")).toBe("# Sunday\nsun\n");
  expect((await ok("create_daily_note", { period: "monthly", date: "2031-07-09" })).resultPath).toBe("2031-07.md");
});

test("damaged settings are an error, not a note in the wrong place", async () => {
  const { refused } = await connected({ ".obsidian/daily-notes.json": '{"folder":' });
  expect(await refused("unavailable", "create_daily_note")).toContain("daily-notes.json is not valid JSON");
});

diskTest("a config folder with another name is found", async () => {
  const { ok } = await connected({ ".mobile/app.json": "{}", ".mobile/daily-notes.json": '{"folder":"Days"}' });
  expect((await ok("create_daily_note", { date: "2031-03-01" })).resultPath).toBe("Days/2031-03-01.md");
});

test("overwrite_note needs the current revision, and leaves exactly the new bytes", async () => {
  const { ok, refused, vault } = await connected({ "A.md": "abcdef" });
  let { revision } = (await ok("fetch", { id: "A" })).data;
  for (const content of ["ab", "abcdefghij", "", "one"]) {
    ({ revision } = (await ok("overwrite_note", { filePath: "A", content, revision })).data);
    expect(vault.read("A.md")).toBe(content);
  }
  vault.write("A.md", "one\ntwo");
  await refused("conflict", "overwrite_note", { filePath: "A", content: "uno", revision });
  await refused("conflict", "append_note", { filePath: "A", content: "uno", revision });
  expect(await refused("invalid_input", "overwrite_note", { filePath: "A", content: "uno" })).toBe(
    "revision is required.",
  );
  expect(vault.read("A.md")).toBe("one\ntwo");
});

test("a note that is not UTF-8, or too large, is refused and harms no other", async () => {
  const latin1 = Buffer.from("caf\xe9 moss", "latin1");
  const { ok, refused, vault } = await connected({ "Old.md": latin1, "Huge.md": "x".repeat(11e6), "Fine.md": "moss" });
  expect(await refused("invalid_input", "fetch", { id: "Old" })).toContain("not UTF-8");
  await refused("invalid_input", "append_note", { filePath: "Old", content: "x" });
  await refused("too_large", "fetch", { id: "Huge" });
  await refused("too_large", "append_note", { filePath: "Fine", content: "x".repeat(11e6) });
  expect([statSync(vault.at("Old.md")).size, vault.read("Fine.md")]).toEqual([latin1.length, "moss"]);
  expect((await ok("search", { query: "moss" })).data).toEqual({ total: 1, unreadable: ["Huge.md", "Old.md"] });
});
