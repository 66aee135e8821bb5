import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { auditLines } from "../support/caller.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

async function local(options: ConstructorParameters<typeof Client>[1], more: Record<string, string> = {}) {
  const [vault, stateDir] = [makeVault({ "A.md": "moss\n" }), temporaryFolder()];
  const env = { OBSIDIAN_VAULT_PATH: vault.root, VAULTGATE_STATE_DIR: stateDir, ...more };
  const args = [packagePath("dist/cli/main.js"), "mcp"];
  const client = new Client({ name: "test", version: "0" }, options);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, cwd: stateDir, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  return { client, vault, stateDir };
}

test.each([{}, { versionNegotiation: { mode: { pin: "2026-07-28" } } }])(
  "stdio serves a client with %j",
  async (options) => {
    const { client, vault, stateDir } = await local(options);
    const { structuredContent } = await client.callTool({ name: "search", arguments: { query: "moss" } });
    expect(structuredContent).toMatchObject({ results: [{ url: "obsidian://open?vault=My%20Notes&file=A.md" }] });
    await client.callTool({ name: "append_note", arguments: { filePath: "A", content: "fern" } });
    expect(vault.read("A.md")).toBe("moss\n\nfern\n");
    expect(auditLines(stateDir)).toMatchObject([{ clientId: "local", status: "ok" }]);
  },
);

test("in read-only mode no write is listed or made", async () => {
  const { client, vault } = await local({}, { VAULTGATE_READ_ONLY: "true" });
  expect((await client.listTools()).tools.filter((tool) => !tool.annotations?.readOnlyHint)).toEqual([]);
  const { structuredContent } = await client.callTool({ name: "create_note", arguments: { filePath: "B" } });
  expect(structuredContent).toMatchObject({ error: { message: expect.stringContaining("VAULTGATE_READ_ONLY") } });
  expect(vault.has("B.md")).toBe(false);
});
