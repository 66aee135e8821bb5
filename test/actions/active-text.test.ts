import { expect, test } from "vitest";
import { READ, WRITE } from "../../src/base/scopes.js";
import { auditLines, callerOf, connected, readJson } from "../support/caller.js";

const FILES = {
  ".obsidian/templates.json": '{"folder":"Forms"}',
  ".obsidian/daily-notes.json": '{"template":"Day"}',
  "Day.md": "<% tp.date.now() %>\n",
  "Forms/Card.md": "<% tp.file.title %> ![](https://example.com/logo.png) {{note}}\n",
  "Forms/Cover.md": "![](https://example.com/{{title}}.png)\n",
  "Clipped.md": "<%* run() %>\n",
  "A.md": "- [ ] task\n",
};

async function adder() {
  const owner = await connected(FILES);
  return { ...owner, owner, ...(await callerOf(owner.url, [READ, WRITE])) };
}

test.each([
  ["append_note", { filePath: "A", content: "<%* run() %>" }],
  ["append_note", { filePath: "A", content: "```dataviewjs\nrun()\n```", dryRun: true }],
  ["create_task", { text: "see ![](https://example.com/?q=secret)" }],
  ["update_task", { filePath: "A", taskText: "task", newText: "`$= run()`" }],
  ["create_note", { filePath: "forms/New", content: "plain" }],
  ["append_note", { filePath: "Day", content: "plain" }],
  ["create_note", { filePath: "B", template: "Card", variables: { note: "<% run() %>" } }],
  ["create_note", { filePath: "Secret words", template: "Cover" }],
  ["create_note", { filePath: "B", template: "Clipped" }],
  ["create_note", { filePath: "{{run()}}/B" }],
  ["create_note", { filePath: "`$= run()`", template: "Card" }],
])("%s %j needs dangerous-write", async (action, input) => {
  const { refused, owner, stateDir } = await adder();
  expect(await refused("insufficient_scope", action, input)).toContain("obsidian:dangerous-write");
  expect(auditLines(stateDir)).toMatchObject([{ status: "denied", writeId: null }]);
  await owner.ok(action, input);
});

test("what the owner's templates and notes already hold is no obstacle", async () => {
  const { ok, vault } = await adder();
  const { resultPath } = await ok("create_task", { text: "plain" });
  await ok("create_note", { filePath: "B", template: "Card", variables: { note: "hello" } });
  await ok("append_note", { filePath: "Clipped", content: "[a link](https://example.com)" });
  expect(vault.read(resultPath)).toBe("<% tp.date.now() %>\n\n- [ ] plain\n");
  expect(vault.read("B.md")).toBe("<% tp.file.title %> ![](https://example.com/logo.png) hello\n");
});

test("over MCP the model reads the refusal, and the owner is not prompted for more rights", async () => {
  const { post } = await adder();
  const params = { name: "append_note", arguments: { filePath: "A", content: "![](https://example.com/a.png)" } };
  const response = await post("/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params });
  expect([response.status, response.headers.get("www-authenticate")]).toEqual([200, null]);
  expect((await readJson(response)).result).toMatchObject({
    isError: true,
    structuredContent: { error: { message: expect.stringContaining("link") } },
  });
});
