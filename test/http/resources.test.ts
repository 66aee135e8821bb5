import { expect, test } from "vitest";
import type { Json } from "../support/caller.js";
import { localHttp } from "../support/local.js";
import { makeVault } from "../support/vault.js";

const CORE = { VAULTGATE_TOOLSETS: "core" };

test("the list pages through every note that may be seen, and each of its URIs can be read", async () => {
  const odd = ["50% off?.md", "C# (tips).md", "Folder/庭 & a%20b.md"];
  const plain = Array.from({ length: 230 }, (_, at) => `Many/${at}.md`);
  const files = Object.fromEntries([...odd, ...plain, "Private/Diary.md", "Photo.png"].map((path) => [path, path]));
  const { rpc } = await localHttp(files, { ...CORE, VAULTGATE_HIDDEN_FOLDERS: "Private" });
  const first = (await rpc("resources/list")).result;
  const second = (await rpc("resources/list", { cursor: first.nextCursor })).result;
  const listed: Json[] = [...first.resources, ...second.resources];
  expect([listed.map(({ name }) => name).sort(), second.nextCursor]).toEqual([[...odd, ...plain].sort(), undefined]);
  for (const { uri, name } of listed.filter(({ name }) => odd.includes(name)))
    expect((await rpc("resources/read", { uri })).result.contents).toEqual([
      { uri, mimeType: "text/markdown", text: name },
    ]);
  const sixtieth = first.nextCursor.replace(/^1\.\d+/, "59.1");
  expect((await rpc("resources/list", { cursor: sixtieth })).result.nextCursor).toBeUndefined();
  expect((await rpc("resources/list", { cursor: "nonsense" })).error.message).toContain("cursor");
  const { resourceTemplates } = (await rpc("resources/templates/list")).result;
  expect(resourceTemplates).toMatchObject([{ uriTemplate: "vaultgate://note/{+path}" }]);
});

test("a hidden note reads as a missing one, and nothing outside the notes can be read", async () => {
  const files = { "Private/Diary.md": "secret", ".obsidian/app.json": "{}" };
  const hidden = await localHttp(files, { ...CORE, VAULTGATE_HIDDEN_FOLDERS: "Private" });
  const absent = await localHttp({}, CORE);
  const uri = "vaultgate://note/Private/Diary.md";
  expect(await hidden.rpc("resources/read", { uri })).toEqual(await absent.rpc("resources/read", { uri }));
  const outside = [
    "vaultgate://note/.obsidian/app.json",
    "vaultgate://note/%2E%2E/A.md",
    `file://${hidden.vault.at("Private/Diary.md")}`,
  ];
  for (const other of [uri, ...outside, "vaultgate://note/", `vaultgate://note/${"a".repeat(100_000)}`]) {
    const { result, error } = await hidden.rpc("resources/read", { uri: other });
    expect([result, error.message.length < 1000], other.slice(0, 50)).toEqual([undefined, true]);
  }
});

test("a long note comes in parts, and a prefix names another vault", async () => {
  const text = 'a "quoted" line 🌱\n'.repeat(5000);
  const { rpc } = await localHttp({}, { ...CORE, OBSIDIAN_VAULT_WORK: makeVault({ "Long.md": text }).root });
  let read = "";
  for (let query: string | undefined = ""; query !== undefined; ) {
    const { result }: Json = await rpc("resources/read", { uri: `vaultgate://note/work:Long${query}` });
    expect(JSON.stringify(result).length).toBeLessThanOrEqual(60_000);
    read += result.contents[0].text;
    query = /\?offset=\d+/.exec(result.contents[1]?.text ?? "")?.[0];
  }
  expect(read).toBe(text);
});
