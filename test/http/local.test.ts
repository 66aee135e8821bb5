import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { request } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { type Json, readJson } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { freePort } from "../support/facade.js";
import { KEY, localHttp } from "../support/local.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

const INFO = { name: "test", version: "0" };
const LIST = { jsonrpc: "2.0", id: 1, method: "tools/list" };
const BEARER = { authorization: `Bearer ${KEY}` };

async function statusWith(url: string, headers: Record<string, string>): Promise<number> {
  const options = { method: "POST", headers: { ...BEARER, ...headers }, body: JSON.stringify(LIST) };
  const { statusCode, body } = await request(`${url}/mcp`, options);
  await body.dump();
  return statusCode;
}

async function takenPort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

test("a new client with the key in a header, and an old one with it in the URL, both read and write", async () => {
  const { url, vault, logs } = await localHttp({ "A.md": "moss\n" });
  const [modern, older] = [
    new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    new OlderClient(INFO),
  ];
  await modern.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers: BEARER } }));
  const transport = new OlderTransport(new URL(`${url}/mcp?api_key=${KEY}`));
  await older.connect(transport);
  for (const client of [modern, older] as Json[]) {
    onTestFinished(() => client.close());
    expect(JSON.stringify(await client.listTools())).not.toMatch(/oauth2|select_vault/);
    await client.callTool({ name: "append_note", arguments: { filePath: "A", content: "- fern" } });
  }
  expect([vault.read("A.md"), transport.sessionId]).toEqual(["moss\n\n- fern\n- fern\n", undefined]);
  expect(logs()).not.toContain(KEY);
});

test("without the right key a request gets 401 before its body is read, and no key is logged", async () => {
  const { url, post, logs } = await localHttp({}, { CHATGPT_LAYER_ENABLED: "true" });
  const responses = await Promise.all([
    post("/mcp", "{not json", {}),
    post("/mcp", LIST, { authorization: `Bearer ${KEY.slice(0, -1)}` }),
    post("/mcp?api_key=", LIST, {}),
    post(`/mcp?api_key=${KEY}0`, LIST, {}),
    post(`/mcp?api_key=${KEY}&api_key=${KEY}`, LIST, {}),
    post("/chatgpt/actions/list_notes", "{not json", {}),
    ...["/mcp", "/openapi.json", "/.well-known/obsidian-chatgpt-manifest.json"].map((path) => fetch(url + path)),
  ]);
  for (const { status, headers } of responses)
    expect([status, headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  expect(await (await fetch(`${url}/elsewhere?api_key=${KEY}`)).text()).not.toContain("a-key");
  expect(logs()).not.toContain("a-key");
  expect(await fetch(`${url}/health`).then(readJson)).toEqual({ status: expect.stringMatching(/^(ok|indexing)$/) });
});

test("other names, other pages and proxies are refused even with the key, unless the owner allows them", async () => {
  const allowed = {
    MCP_ALLOWED_HOSTS: "Notes.internal:8443",
    MCP_ALLOWED_ORIGINS: "https://app.example,app://obsidian.md",
  };
  const { url } = await localHttp({}, allowed);
  const proxied = { "x-forwarded-for": "203.0.113.7" };
  const cases: [Record<string, string>, number][] = [
    [{ host: "localhost:3010" }, 200],
    [{ host: "192.0.2.4:3010" }, 200],
    [{ host: "[::1]:3010" }, 200],
    [{ host: "rebound.example:3010" }, 403],
    [{ host: "localhost.rebound.example" }, 403],
    [proxied, 403],
    [{ host: "notes.internal", ...proxied }, 200],
    [{ host: "notes.internal", ...proxied, "tailscale-funnel-request": "?1" }, 403],
    [{ origin: "http://localhost:6274" }, 200],
    [{ origin: "https://app.example" }, 200],
    [{ origin: "app://obsidian.md" }, 200],
    [{ origin: "https://claude.ai" }, 403],
    [{ origin: "null" }, 403],
  ];
  for (const [headers, status] of cases) expect(await statusWith(url, headers), JSON.stringify(headers)).toBe(status);
  const headers = { origin: "https://app.example", "access-control-request-method": "POST" };
  const preflight = await fetch(`${url}/mcp`, { method: "OPTIONS", headers });
  expect([preflight.status, preflight.headers.get("access-control-allow-origin")]).toEqual([204, headers.origin]);
});

test("it has none of the facade's routes, and the actions only when the layer is on", async () => {
  const { url, post } = await localHttp();
  for (const path of [
    "/admin",
    "/audit/recent",
    "/authorize",
    "/.well-known/oauth-authorization-server",
    "/openapi.json",
  ])
    expect((await fetch(url + path, { headers: BEARER })).status, path).toBe(404);
  expect((await post("/chatgpt/actions", { action: "list_notes" })).status).toBe(404);
});

test("the layer is mounted where the settings say", async () => {
  const env = {
    CHATGPT_LAYER_ENABLED: "true",
    CHATGPT_ACTIONS_PATH: "gpt/do/",
    CHATGPT_MANIFEST_PATH: "/gpt/about.json",
  };
  const { url, post } = await localHttp({ "A.md": "moss\n" }, env);
  const manifest = await fetch(`${url}/gpt/about.json?api_key=${KEY}`).then(readJson);
  expect(manifest).toMatchObject({ mcpEndpoint: "/mcp", actionsEndpoint: "/gpt/do", auth: { type: "bearer" } });
  const openApi = await fetch(url + manifest.openapi, { headers: BEARER }).then(readJson);
  expect(openApi.paths["/gpt/do/fetch"].post.security).toEqual([{ key: [] }]);
  const wrapped = await post(`/gpt/do?api_key=${KEY}`, { action: "fetch", parameters: { id: "A" } }, {}).then(readJson);
  expect([wrapped.text, await post("/gpt/do/fetch", { id: "A" }).then(readJson)]).toEqual(["moss\n", wrapped]);
});

test("it moves on to the next port only when none was chosen", async () => {
  const [first, second, free] = [await takenPort(), await takenPort(), await freePort()];
  await expect(localHttp({}, { MCP_HTTP_PORT: `${first}` }, [free])).rejects.toThrow(`Port ${first} is already in use`);
  await expect(localHttp({}, {}, [first, second])).rejects.toThrow(`Ports ${first}, ${second} are already in use`);
  const { url, rpc } = await localHttp({}, {}, [first, second, free]);
  expect([url, (await rpc("tools/list")).result.tools[0].name]).toEqual([`http://127.0.0.1:${free}`, "search"]);
});

test("a short key serves this computer only", async () => {
  expect((await localHttp({}, { MCP_AUTH_KEY: "short" })).logs()).toContain("the key is short");
  for (const [name, value] of Object.entries({ MCP_ALLOWED_HOSTS: "notes.internal", MCP_ALLOWED_ORIGINS: "*" })) {
    const shared = localHttp({}, { MCP_AUTH_KEY: "short", [name]: value });
    await expect(shared).rejects.toThrow("MCP_AUTH_KEY should have at least 16 characters");
  }
});

test("the command needs a key, takes the predecessors' settings, and stops cleanly", async () => {
  const port = `${await freePort()}`;
  const env = {
    OBSIDIAN_VAULT_PATH: makeVault().root,
    VAULTGATE_STATE_DIR: temporaryFolder(),
    KOBSIDIAN_HTTP_PORT: port,
  };
  const refused = await vaultgate(["mcp", "--http"], env).ended;
  expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("Set MCP_AUTH_KEY") });
  const theirs = { MCP_TRANSPORT_TYPE: "http", MCP_HTTP_STATELESS: "false", KOBSIDIAN_HTTP_BEARER_TOKEN: KEY };
  const server = vaultgate(["mcp"], { ...env, ...theirs });
  await server.running();
  expect(await statusWith(`http://127.0.0.1:${port}`, {})).toBe(200);
  const { code, stdout, stderr } = await server.stop("SIGTERM");
  expect([code, stdout.includes(`http://127.0.0.1:${port}/mcp`), (stdout + stderr).includes(KEY)]).toEqual([
    0,
    true,
    false,
  ]);
});
