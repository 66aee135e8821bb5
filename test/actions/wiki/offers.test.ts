import { readdirSync, readFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { offersOf } from "../../../src/actions/catalog.js";
import { selectVault } from "../../../src/actions/session/select-vault.js";
import { packagePath } from "../../../src/base/package.js";
import { TOOLSETS, type Toolset } from "../../../src/base/toolsets.js";
import { toolOf } from "../../../src/mcp/tools.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import type { Json } from "../../support/caller.js";
import { wiki } from "./support.js";

async function clientOf({ url, token }: { url: string; token: string }) {
  const client = new Client({ name: "test", version: "0" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

/** Code in a prompt or skill is an action, or an argument of the action that was last named. Gives what is neither. */
async function unknownNames(text: string, toolsets: readonly Toolset[]): Promise<string[]> {
  const actions = [...(await offersOf(toolsets)).actions, selectVault];
  let argumentNames: string[] = [];
  return [...text.matchAll(/`([^`]+)`/g)].flatMap(([, name = ""]) => {
    const action = actions.find((action) => action.name === name);
    if (action) argumentNames = Object.keys(action.input.shape);
    return action || argumentNames.includes(name) ? [] : name;
  });
}

test.each([
  ["core", ["weekly-review", "pick-vault"]],
  ["wiki", ["ingest-source", "answer-from-wiki", "health-check-wiki"]],
] as const)("the prompts of %s name only actions and arguments that exist", async (toolset, names) => {
  const { prompts } = await offersOf([toolset]);
  expect(prompts.map(({ name }) => name)).toEqual(names);
  for (const prompt of prompts) {
    const text = prompt.text(Object.fromEntries(prompt.arguments.map(({ name }) => [name, "yes"])));
    expect(await unknownNames(text, ["core", toolset])).toEqual([]);
  }
});

test("so do the skills, each named after its folder", async () => {
  const folders = readdirSync(packagePath("skills"));
  expect(folders).toEqual(["wiki-bootstrap", "wiki-ingest", "wiki-lint", "wiki-query"]);
  for (const name of folders) {
    const { properties, text } = parseNote(readFileSync(packagePath(`skills/${name}/SKILL.md`), "utf8"));
    expect(properties).toEqual({ name, description: expect.stringContaining("Use when") });
    expect(await unknownNames(text, TOOLSETS)).toEqual([]);
  }
  expect(await unknownNames("`wiki_log` with `topic`, `wiki_nap`", TOOLSETS)).toEqual(["topic", "wiki_nap"]);
});

test("the seven tools fit their share of the list", async () => {
  const tools = (await offersOf(["wiki"])).actions.map((action) => toolOf(action, false));
  expect(tools).toHaveLength(7);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(7500);
});

test("a client reads the wiki's resources, under their former URIs too, and gets its prompts", async () => {
  const site = await wiki({ "Diary.md": "d", "wiki/index.md": "i", "wiki/log.md": "l", "wiki/Concepts/苔 a.md": "p" });
  const client = await clientOf(site);
  const read = async (uri: string) => ((await client.readResource({ uri })).contents[0] as Json).text;
  const uris = ["index", "log", "page/wiki/Concepts/%E8%8B%94%20a.md", "page/Concepts/%E8%8B%94%20a"];
  for (const scheme of ["vaultgate", "kobsidian"]) {
    expect(await Promise.all(uris.map((uri) => read(`${scheme}://wiki/${uri}`)))).toEqual(["i", "l", "p", "p"]);
  }
  await expect(read("vaultgate://wiki/schema")).rejects.toThrow("wiki_init");
  await expect(read("vaultgate://wiki/page/Diary.md")).rejects.toThrow("not in the wiki");
  const { messages } = await client.getPrompt({ name: "answer-from-wiki", arguments: { question: "Why\nmoss?" } });
  expect(messages).toMatchObject([{ content: { text: expect.stringContaining('"question": "Why\\nmoss?"') } }]);
});

test("a resource names no hidden wiki", async () => {
  const files = {
    ".kobsidian.json": '{"wiki": {"root": "Secret"}}',
    "Secret/index.md": "i",
    "Secret/Concepts/a.md": "",
  };
  const client = await clientOf(await wiki(files, { VAULTGATE_HIDDEN_FOLDERS: "Secret" }));
  await expect(client.readResource({ uri: "vaultgate://wiki/index" })).rejects.toThrow("There is no wiki index here.");
  await expect(client.readResource({ uri: "vaultgate://wiki/page/Concepts/a" })).rejects.toThrow("That page is not in");
});
