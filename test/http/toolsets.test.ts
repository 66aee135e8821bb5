import { expect, test } from "vitest";
import { READ, WRITE } from "../../src/base/scopes.js";
import { startConsole } from "../admin/support.js";
import { callerOf, connected, type Json, readJson } from "../support/caller.js";
import { localHttp } from "../support/local.js";
import { serve } from "../support/proxy.js";

const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "0" } };
const ALL = { CHATGPT_FACADE_TOOLSETS: "all" };

const rpcOf =
  ({ post }: Pick<Awaited<ReturnType<typeof callerOf>>, "post">) =>
  (method: string, params: object = {}): Promise<Json> =>
    post("/mcp", { jsonrpc: "2.0", id: 1, method, params }).then(readJson);
const toolNames = async (rpc: ReturnType<typeof rpcOf>): Promise<string[]> =>
  (await rpc("tools/list")).result.tools.map(({ name }: Json) => name);

test("by default the facade has no resources, and a call that needs another toolset names the setting", async () => {
  const facade = await connected({ "A.md": "moss\n" });
  const { capabilities, instructions } = (await rpcOf(facade)("initialize", HELLO)).result;
  expect([capabilities.resources, /move_note|wiki|@active/.test(instructions)]).toEqual([undefined, false]);
  expect(await facade.refused("invalid_input", "move_note", { from: "A", to: "B" })).toBe(
    "move_note needs the notes toolset, which is off. The server's owner can add it to CHATGPT_FACADE_TOOLSETS.",
  );
  expect(await facade.refused("invalid_input", "fetch", { id: "A", view: "slides" })).toContain("the formats toolset");
  expect(await facade.refused("invalid_input", "fetch", { id: "A", view: "poem" })).toMatch(/^view: /);
});

test("with all its toolsets the facade has what the local server has but the app, each under its scope", async () => {
  const [facade, local] = [await connected({ "A.md": "moss\n" }, { env: ALL }), await localHttp()];
  const hosted = await toolNames(rpcOf(facade));
  expect(await toolNames(local.rpc)).toEqual([...hosted, "app_status", "app_run"]);
  for (const name of ["app_run", "select_vault"])
    expect(await facade.refused("invalid_input", name)).toContain("only the local server has");
  const adder = await callerOf(facade.url, [READ, WRITE]);
  await adder.refused("insufficient_scope", "delete_note", { filePath: "A" });
  expect([facade.vault.has("A.md"), (await toolNames(rpcOf(adder))).includes("delete_note")]).toEqual([true, false]);
  const { instructions } = (await rpcOf(adder)("initialize", HELLO)).result;
  expect([instructions.includes("vault_report"), instructions.includes("move_note")]).toEqual([true, false]);
});

test("the local server offers and advises only the chosen toolsets", async () => {
  const { rpc } = await localHttp({}, { VAULTGATE_TOOLSETS: "links" });
  expect((await toolNames(rpc)).slice(-3)).toEqual(["overwrite_note", "links", "vault_report"]);
  const { instructions } = (await rpc("initialize", HELLO)).result;
  expect([instructions.includes("vault_report"), /move_note|wiki_|@active/.test(instructions)]).toEqual([true, false]);
  const { error } = await rpc("tools/call", { name: "app_status", arguments: {} });
  expect(error.message).toContain(
    "needs the app toolset, which is off. The server's owner can add it to VAULTGATE_TOOLSETS",
  );
});

test("a resource counts against the rate limit, and a prompt checks its arguments", async () => {
  const rpc = rpcOf(
    await connected({ "wiki/index.md": "# Index\n" }, { env: { ...ALL, CHATGPT_FACADE_RATE_LIMIT: "1" } }),
  );
  const read = () => rpc("resources/read", { uri: "vaultgate://wiki/index" });
  expect((await read()).result.contents[0].text).toBe("# Index\n");
  expect((await read()).error.message).toContain("More than 1 calls in a minute");
  const { prompts } = (await rpc("prompts/list")).result;
  const { name, arguments: wanted } = prompts.find((prompt: Json) => prompt.arguments[0]?.required);
  const refusal = async (given: object) => (await rpc("prompts/get", { name, arguments: given })).error.message;
  expect(await refusal({ [wanted[0].name]: " " })).toBe(`${wanted[0].name} is required.`);
  expect(await refusal({ other: "x" })).toContain(`Unknown argument. ${name} takes`);
});

test("an image follows the envelope on MCP, and POST gives it only to a caller that asks for it alone", async () => {
  const png = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), Buffer.alloc(100_000, 7)]);
  const facade = await connected({ "Leaf.png": png }, { env: ALL });
  const [input, envelope] = [{ id: "Leaf.png" }, await facade.ok("fetch", { id: "Leaf.png" })];
  const { result } = await rpcOf(facade)("tools/call", { name: "fetch", arguments: input });
  expect([JSON.stringify(envelope).length < 1000, result.structuredContent]).toEqual([true, envelope]);
  expect(result.content).toEqual([
    { type: "text", text: JSON.stringify(envelope) },
    { type: "image", mimeType: "image/png", data: png.toString("base64") },
  ]);
  const response = await facade.post("/chatgpt/actions/fetch", input, { accept: "image/*" });
  expect([response.headers.get("content-type"), png.equals(Buffer.from(await response.arrayBuffer()))]).toEqual([
    "image/png",
    true,
  ]);
});

test("on the facade, resources keep to the grant's folders and vaults, and nothing reaches the open note", async () => {
  const files = { "wiki/index.md": "# Index\n", "Work/Plan.md": "" };
  const plugin = { OBSIDIAN_API_KEY: "key", OBSIDIAN_BASE_URL: await serve((_, reply) => reply.end(`${asked++}`)) };
  let asked = 0;
  const facade = await startConsole({ files, env: { ...ALL, ...plugin } });
  const client = await facade.connectFrom("https://app.example/callback");
  const headers = { authorization: `Bearer ${client.tokens.access_token}` };
  const rpc = rpcOf({
    post: (path, body) => fetch(facade.url + path, { method: "POST", headers, body: JSON.stringify(body) }),
  });
  const read = async (uri: string) => (await rpc("resources/read", { uri })).result?.contents[0].text;

  expect([await read("vaultgate://wiki/index"), await read("vaultgate://note/Work/Plan")]).toEqual([
    "# Index\n",
    undefined,
  ]);
  expect([(await client.act("fetch", { id: "@active" })).success, asked]).toEqual([false, 0]);
  for (const limits of [{ hidden: "wiki" }, { read: "Work" }, { vault: [], later_vaults: undefined }]) {
    await client.limit(limits);
    expect(await read("vaultgate://wiki/index"), JSON.stringify(limits)).toBeUndefined();
  }
});
