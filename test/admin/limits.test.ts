import { once } from "node:events";
import { mkdirSync, renameSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { DAY } from "../../src/base/durations.js";
import { READ, SCOPES } from "../../src/base/scopes.js";
import { makeVault } from "../support/vault.js";
import { NOTES, startConsole } from "./support.js";

const APP = "https://app.example/callback";
const ALL = Object.keys(NOTES);
const NOT_PRIVATE = ["Note.md", "Work/Plan.md"];
const WIDER = "Reaches more than another connection from app.example";

test("limits apply to a token already issued, and to that host alone", async () => {
  const { connectFrom, vault } = await startConsole();
  const [client, other] = [await connectFrom(APP), await connectFrom("https://other.example/callback")];
  await client.limit({ hidden: " private \r\n\r\n", write: "Work" });
  expect([await client.sees(), await other.sees()]).toEqual([NOT_PRIVATE, ALL]);
  await client.act("append_note", { filePath: "Note", content: "x" });
  await client.act("append_note", { filePath: "Work/Plan", content: "x" });
  expect([vault.read("Note.md"), vault.read("Work/Plan.md").includes("x")]).toEqual(["A note.\n", true]);
  await client.limit({});
  expect(await client.sees()).toEqual(ALL);
});

test("a vault that is not ticked is closed, whatever is said of later ones", async () => {
  const { connectFrom } = await startConsole({ env: { OBSIDIAN_VAULT_WORK: makeVault({ "W.md": "w" }).root } });
  const client = await connectFrom(APP);
  await client.limit({ vault: "default" });
  expect([await client.sees(), (await client.act("fetch", { id: "work:W.md" })).success]).toEqual([ALL, false]);
});

test("scopes can be taken away, from older connections too, and never added", async () => {
  const { connectFrom, refresh } = await startConsole();
  const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
  await client.limit({ scope: [] });
  await client.limit({ scope: SCOPES });
  for (const { act, tokens } of [client, older]) {
    expect((await act("append_note", { filePath: "Note", content: "x" })).error.code).toBe("insufficient_scope");
    expect((await refresh(tokens)).scope).toBe(READ);
  }
});

test("a mistyped folder saves nothing, and the form keeps what was typed", async () => {
  const { connectFrom, admin } = await startConsole();
  const client = await connectFrom(APP);
  for (const [form, cause] of [
    [{ hidden: "Privat" }, "is in no vault"],
    [{ read: "../Work" }, "cannot hold"],
    [{ write: "home:Work" }, "There is no vault"],
  ] as const) {
    const page = await admin(`/clients/${client.id}`, { vault: "default", ...form });
    expect([page.status, page.text.includes(cause), page.text.includes(`>${Object.values(form)}</textarea>`)]).toEqual([
      400,
      true,
      true,
    ]);
  }
  expect((await client.act("append_note", { filePath: "Private/Diary", content: "x" })).success).toBe(true);
});

test("revoking ends both tokens, and a new client from that host inherits the limits, as after expiry", async () => {
  const { connectFrom, admin, refresh, advance } = await startConsole();
  const first = await connectFrom(APP);
  await first.limit({ hidden: "Private" });
  await admin(`/clients/${first.id}/revoke`, {});
  expect([await first.sees(), (await refresh(first.tokens)).error]).toEqual([[], "invalid_grant"]);
  expect(await (await connectFrom("https://APP.example.:8443/other")).sees()).toEqual(NOT_PRIVATE);
  advance(400 * DAY);
  expect((await admin()).text).toContain("None yet.");
  expect(await (await connectFrom(APP)).sees()).toEqual(NOT_PRIVATE);
});

test("loopback hosts are one, and a client's own limits come before its host's latest", async () => {
  const { connectFrom } = await startConsole();
  const [first, second] = [await connectFrom("http://127.0.0.1:9/a"), await connectFrom("http://localhost:9/b")];
  await first.limit({ hidden: "Private", spread: undefined });
  await second.limit({ read: "Work", spread: undefined });
  // Saved unchanged, so they do not become the latest.
  await first.limit({ hidden: "Private", spread: undefined });
  expect(await (await connectFrom("http://127.0.0.1:9/a", { clientId: first.clientId })).sees()).toEqual(NOT_PRIVATE);
  expect(await (await connectFrom("http://[::1]:9/c")).sees()).toEqual(["Work/Plan.md"]);
});

test("a limit reaches the host's older connections and unredeemed codes, but lifting it does not", async () => {
  const { connectFrom, admin, consent, exchange, statusOf } = await startConsole();
  const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
  const approval = await consent({ clientId: older.clientId, query: { redirect_uri: APP } });
  await client.limit({ hidden: "Private" });
  expect(await statusOf(await exchange(approval), "fetch", { id: "Private/Diary.md" })).toBe(404);
  expect([await older.sees(), (await admin()).text.includes(WIDER)]).toEqual([NOT_PRIVATE, false]);
  await client.limit({ hidden: "Work" });
  expect([await older.sees(), (await admin()).text.includes(WIDER)]).toEqual([["Note.md"], true]);
  expect(await (await connectFrom(APP)).sees()).toEqual(["Note.md", "Private/Diary.md"]);
  await client.limit({});
  expect([await older.sees(), await client.sees()]).toEqual([["Note.md"], ALL]);
});

test.each([
  ["Work\nPrivate", "Work\nElsewhere"],
  ["/", "Work"],
  ["WORK/\nPrivate", "Work"],
  ["Work\nPrivate", "default:Work"],
])("an older connection that reads %j keeps only what %j allows too", async (before, after) => {
  const { connectFrom, admin } = await startConsole();
  const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
  await client.limit({ read: before });
  await client.limit({ read: after });
  expect([await older.sees(), (await admin(`/clients/${older.id}`)).text.includes(WIDER)]).toEqual([
    ["Work/Plan.md"],
    false,
  ]);
});

test("an older connection with no folder in common keeps its own, and is flagged", async () => {
  const { connectFrom, admin } = await startConsole();
  const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
  await client.limit({ read: "Work" });
  await client.limit({ read: "Private" });
  expect([await older.sees(), (await admin(`/clients/${older.id}`)).text.includes(WIDER)]).toEqual([
    ["Work/Plan.md"],
    true,
  ]);
});

test("a client that was away while its host was limited does not come back with its older, wider limits", async () => {
  const { connectFrom, admin } = await startConsole();
  const away = await connectFrom(APP);
  await away.limit({ hidden: "Work" });
  await admin(`/clients/${away.id}/revoke`, {});
  const client = await connectFrom(APP);
  expect((await admin(`/clients/${client.id}`)).text).toContain('name="spread" value="on"');
  await client.limit({ hidden: "Work\nPrivate" });
  expect(await (await connectFrom(APP, { clientId: away.clientId })).sees()).toEqual(["Note.md"]);
});

test("a limit that spreads to a client's older grant does not displace those set for that client", async () => {
  const { connectFrom } = await startConsole();
  const [{ clientId }, other] = [await connectFrom(APP), await connectFrom(APP)];
  await (await connectFrom(APP, { clientId })).limit({ hidden: "Private\nWork", spread: undefined });
  await other.limit({ hidden: "Private" });
  expect(await (await connectFrom(APP, { clientId })).sees()).toEqual(["Note.md"]);
});

test("a limit that has spread to a client stays with it after it is lifted for another", async () => {
  const { connectFrom } = await startConsole();
  const [{ clientId }, other] = [await connectFrom(APP), await connectFrom(APP)];
  await other.limit({ hidden: "Private" });
  await other.limit({});
  expect(await (await connectFrom(APP, { clientId })).sees()).toEqual(NOT_PRIVATE);
});

test.each([
  ["/chatgpt/actions/fetch", { id: "Private/Diary" }],
  [
    "/mcp",
    { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "fetch", arguments: { id: "Private/Diary" } } },
  ],
])("a call to %s whose body is held back gets the rights of the moment it arrives", async (path, body) => {
  const { connectFrom, admin, url } = await startConsole();
  const client = await connectFrom(APP);
  async function answerAfter(change: () => Promise<unknown>): Promise<string> {
    const headers = { authorization: `Bearer ${client.tokens.access_token}`, expect: "100-continue" };
    const call = request(url + path, { method: "POST", headers });
    await once(call, "continue");
    await change();
    const [reply] = await once(call.end(JSON.stringify(body)), "response");
    return readText(reply);
  }
  expect(await answerAfter(() => client.limit({ hidden: "Private" }))).toContain("not_found");
  expect(await answerAfter(() => admin(`/clients/${client.id}/revoke`, {}))).toContain("unauthorized");
});

test("an older connection that is left open is flagged", async () => {
  const { connectFrom, admin } = await startConsole();
  const [older, client] = [await connectFrom(APP), await connectFrom(APP)];
  await client.limit({ hidden: "Private", spread: undefined });
  const flags = await Promise.all(
    [older, client].map(async ({ id }) => (await admin(`/clients/${id}`)).text.includes(WIDER)),
  );
  expect([await older.sees(), flags]).toEqual([ALL, [true, false]]);
});

test("damaged limits open nothing, are inherited so, and can be set again", async () => {
  const { connectFrom, admin, stateDir } = await startConsole();
  const client = await connectFrom(APP);
  await client.limit({ hidden: "Private" });
  for (const damage of [
    "",
    "null",
    "[]",
    '{"hidden":"Private"}',
    '{"hiden":["Private"]}',
    '{"hidden":["../x"]}',
    '{"hidden":["Priv',
  ]) {
    const db = new Sqlite(join(stateDir, "oauth.sqlite"));
    db.prepare("UPDATE grants SET limits = ?").run(damage);
    db.close();
    expect([await client.sees(), (await admin()).status], damage).toEqual([[], 200]);
  }
  expect([await (await connectFrom(APP)).sees(), (await admin()).text.includes("limits are damaged")]).toEqual([
    [],
    true,
  ]);
  await client.limit({ hidden: "Private" });
  expect(await client.sees()).toEqual(NOT_PRIVATE);
});

test("every hidden folder that moved is named, and settling opens the vault only once they all exist", async () => {
  const { connectFrom, admin, vault } = await startConsole();
  const client = await connectFrom(APP);
  await client.limit({ hidden: "Private\nWork" });
  renameSync(vault.at("Private"), vault.at("Personal"));
  mkdirSync(vault.at("Private"));
  renameSync(vault.at("Work"), vault.at("Job"));
  const { text } = await admin();
  for (const words of ["Private has moved to Personal", "Work is gone", "closed to Test (app.example)"])
    expect(text).toContain(words);
  expect([(await admin("/vaults/default/settle", {})).headers.location, await client.sees()]).toEqual([
    "/admin?done=unsettled",
    [],
  ]);
  await client.limit({ hidden: "Personal\nJob" });
  expect([await client.sees(), (await admin()).text.includes("is closed")]).toEqual([["Note.md"], false]);
});
