import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { auditLines } from "../support/caller.js";
import { stdioClient } from "../support/local.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

async function local(options: Parameters<typeof stdioClient>[1], more: Record<string, string> = {}) {
  const vault = makeVault({ "A.md": "moss\n" });
  return { vault, ...(await stdioClient({ OBSIDIAN_VAULT_PATH: vault.root, ...more }, options)) };
}

test.each([{}, { versionNegotiation: { mode: { pin: "2026-07-28" } } }])(
  "stdio serves a client with %j",
  async (options) => {
    const { client, act, vault, stateDir } = await local(options);
    const found = await act("search", { query: "moss" });
    expect(found).toMatchObject({ results: [{ url: "obsidian://open?vault=My%20Notes&file=A.md" }] });
    await act("append_note", { filePath: "A", content: "fern" });
    expect(vault.read("A.md")).toBe("moss\n\nfern\n");
    expect(auditLines(stateDir)).toMatchObject([{ clientId: "local", status: "ok" }]);
    const { contents } = await client.readResource({ uri: "vaultgate://note/A" });
    expect(contents).toEqual([{ uri: "vaultgate://note/A", mimeType: "text/markdown", text: "moss\n\nfern\n" }]);
    expect((await client.listResources()).resources.at(-1)?.uri).toBe("vaultgate://note/default:A.md");
  },
);

test("standard output holds nothing but protocol, even after a line that is none", async () => {
  const [vault, home] = [makeVault({ "A.md": "moss\n" }), temporaryFolder()];
  const env = { OBSIDIAN_VAULT_PATH: vault.root, VAULTGATE_STATE_DIR: home, MCP_LOG_LEVEL: "debug" };
  const child = spawn(process.execPath, [packagePath("dist/cli/main.js"), "mcp"], { env, cwd: home });
  const hello = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "test", version: "0" } };
  const requests = [
    { method: "initialize", params: hello },
    { method: "tools/call", params: { name: "search", arguments: { query: "moss" } } },
  ].map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
  child.stdin.write(`${requests.join("\nnot json\n")}\n`);
  const [answers, closed] = [[] as unknown[], once(child, "close")];
  for await (const line of createInterface(child.stdout)) if (answers.push(JSON.parse(line)) === 2) child.stdin.end();
  expect(answers).toMatchObject([
    { id: 0, result: { protocolVersion: "2024-11-05" } },
    { id: 1, result: { structuredContent: { success: true } } },
  ]);
  expect(await closed).toEqual([0, null]);
});

test("in read-only mode no write is listed, advised or made", async () => {
  const { client, act, vault } = await local({}, { VAULTGATE_READ_ONLY: "true" });
  const { tools } = await client.listTools();
  expect(tools.filter((tool) => !tool.annotations?.readOnlyHint)).toEqual([]);
  const advised = client.getInstructions()?.match(/\b[a-z]+_[a-z]+\b/g) ?? [];
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(advised));
  expect((await act("create_note", { filePath: "B" })).error.message).toContain("VAULTGATE_READ_ONLY");
  expect(vault.has("B.md")).toBe(false);
});

test("all the tools together are few, small and plain, and the instructions name only these", async () => {
  const { client } = await local({});
  const { tools } = await client.listTools();
  expect(tools.length).toBeLessThanOrEqual(32);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(50_000);
  expect(JSON.stringify(tools)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|pattern|prefixItems)":|"type":\[/);
  for (const { name, description = "", inputSchema } of tools) {
    expect(name).toMatch(/^[a-z_]{1,64}$/);
    expect(description.length, name).toBeLessThanOrEqual(300);
    expect(inputSchema, name).toMatchObject({ type: "object", properties: { vault: { type: "string" } } });
  }
  const advised = client.getInstructions()?.match(/\b[a-z]+_[a-z]+\b/g) ?? [];
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(advised));
});
