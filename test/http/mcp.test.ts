import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { READ, WRITE } from "../../src/base/scopes.js";
import { callerOf, connected, type Json, readJson } from "../support/caller.js";

const INFO = { name: "test", version: "0" };
const rpc = (method: string, params: object = {}) => ({ jsonrpc: "2.0", id: 1, method, params });

async function mcpClient(era: string, url: string, token: string) {
  const target = [new URL(`${url}/mcp`), { requestInit: { headers: { authorization: `Bearer ${token}` } } }] as const;
  const client: Json =
    era === "initialize" ? new OlderClient(INFO) : new Client(INFO, { versionNegotiation: { mode: { pin: era } } });
  await client.connect(
    era === "initialize" ? new OlderTransport(...target) : new StreamableHTTPClientTransport(...target),
  );
  onTestFinished(() => client.close());
  return client;
}

describe.each(["2026-07-28", "initialize"])("a client that uses %s", (era) => {
  test("gets the envelope that POST gives, for results and for errors", async () => {
    const { url, token, act, vault } = await connected({ "A.md": "moss\n" }, { prefix: "/notes" });
    const client = await mcpClient(era, url, token);
    // Listing first makes the client check results against the published schemas.
    await client.listTools();
    const calls = [
      ["search", { query: "moss" }],
      ["fetch", { id: "A" }],
      ["fetch", { id: "Missing" }],
      ["search", { query: 1 }],
      ["task_query", {}],
    ] as const;
    for (const [name, input] of calls) {
      const posted = await act(name, input);
      const { structuredContent, content, isError = false } = await client.callTool({ name, arguments: input });
      expect([structuredContent, JSON.parse(content[0].text), isError]).toEqual([posted, posted, !posted.success]);
    }
    await client.callTool({ name: "append_note", arguments: { filePath: "A", content: "fern" } });
    expect(vault.read("A.md")).toBe("moss\n\nfern\n");
    await expect(client.callTool({ name: "nope", arguments: {} })).rejects.toThrow("The actions are");
  });

  test("is told the vault's task format within the first 512 characters", async () => {
    const settings = JSON.stringify({ taskFormat: "dataview", globalFilter: "#todo" });
    const { url, token } = await connected({ ".obsidian/plugins/obsidian-tasks-plugin/data.json": settings });
    const start = (await mcpClient(era, url, token)).getInstructions().slice(0, 512);
    expect(start).toMatch(/search.*create_task.*Dataview format.*#todo.*\[due:: /);
  });
});

test("the tool list is plain, small and as published", async () => {
  const { post } = await connected();
  const { tools } = (await post("/mcp", rpc("tools/list")).then(readJson)).result;
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(20_000);
  expect(JSON.stringify(tools)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|pattern|prefixItems)"/);
  for (const tool of tools) expect(tool.description.length, tool.name).toBeLessThanOrEqual(300);
  await expect(`${JSON.stringify(tools, null, 2)}\n`).toMatchFileSnapshot("__snapshots__/tools.json");
});

test("the list shows what the server allows, but a destructive tool only to a grant that holds it", async () => {
  const count = async ({ post }: Awaited<ReturnType<typeof callerOf>>) =>
    (await post("/mcp", rpc("tools/list")).then(readJson)).result.tools.length;
  const open = await connected();
  const readOnly = await connected({}, { env: { CHATGPT_FACADE_SCOPES: READ } });
  expect([await count(open), await count(await callerOf(open.url, [READ])), await count(readOnly)]).toEqual([
    13, 11, 5,
  ]);
});

test.each([false, true])("too little scope is a 403 whose body is a tool result (2026-07-28: %s)", async (isModern) => {
  const { post } = await callerOf((await connected()).url, [READ]);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": INFO,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": "create_note" };
  const call = rpc("tools/call", { name: "create_note", arguments: { filePath: "A" }, ...(isModern && { _meta }) });
  const response = await post("/mcp", call, isModern ? headers : {});
  const challenge = response.headers.get("www-authenticate");
  expect([response.status, challenge]).toEqual([403, expect.stringContaining(WRITE)]);
  expect((await readJson(response)).result).toMatchObject({
    isError: true,
    _meta: { "mcp/www_authenticate": [challenge] },
  });
});

test("any Accept gets JSON, a notification gets 202, and other requests get a JSON-RPC error", async () => {
  const { post, url, token } = await connected();
  const hello = rpc("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: INFO });
  expect((await post("/mcp/", hello, { accept: "*/*" }).then(readJson)).result.protocolVersion).toBe("2025-06-18");
  expect((await post("/mcp", { jsonrpc: "2.0", method: "notifications/initialized" })).status).toBe(202);
  for (const body of ["", "{", "7"]) {
    const response = await post("/mcp", body);
    expect([response.status, (await readJson(response)).jsonrpc]).toEqual([400, "2.0"]);
  }
  expect((await fetch(`${url}/mcp`, { headers: { authorization: `Bearer ${token}` } })).status).toBe(405);
});
