import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/base/durations.js";
import { READ, SCOPES } from "../../src/base/scopes.js";
import { ADMIN_SECRET, startFacade } from "../support/facade.js";
import { postFields, register } from "../support/oauth.js";
import { restart, startOAuth } from "../support/oauth-facade.js";

test("tokens and codes outlive a restart", async () => {
  const before = await startOAuth();
  const [tokens, approval] = [await before.connect(), await before.consent()];
  const facade = await restart(before);
  const statuses = [
    await facade.statusOf(tokens),
    (await facade.refresh(tokens)).status,
    (await facade.exchange(approval)).status,
  ];
  expect(statuses).toEqual([200, 200, 200]);
});

test("an approved client outlives its tokens, while dead rows and unapproved clients are cleared", async () => {
  const before = await startOAuth();
  const { clientId } = await before.connect();
  await register(before.url);
  before.advance(400 * DAY);
  const facade = await restart(before);
  for (const table of ["codes", "access_tokens", "refresh_tokens", "known_browsers"])
    expect(facade.rows(`SELECT * FROM ${table}`), table).toEqual([]);
  expect(facade.rows("SELECT id FROM clients")).toEqual([{ id: clientId }]);
  expect(await facade.statusOf(await facade.connect({ clientId }))).toBe(200);
});

test("a registration waits six days for its approval", async () => {
  const before = await startOAuth();
  const { client_id } = await register(before.url);
  before.advance(6 * DAY);
  expect((await (await restart(before)).open(client_id)).status).toBe(200);
});

test("opening the consent page stores nothing", async () => {
  const facade = await startOAuth();
  const { client_id } = await register(facade.url);
  const log = () => readFileSync(join(facade.stateDir, "oauth.sqlite-wal"));
  const before = log();
  expect([(await facade.open(client_id)).status, log().equals(before)]).toEqual([200, true]);
});

test("a grant records who it is for, and its last use without a write per request", async () => {
  const facade = await startOAuth();
  const createdAt = facade.now();
  const tokens = await facade.connect();
  await facade.statusOf(tokens);
  facade.advance(MINUTE);
  await facade.statusOf(tokens);
  expect(facade.rows("SELECT last_used_at FROM grants")).toEqual([{ last_used_at: createdAt }]);
  expect((await restart(facade)).rows("SELECT * FROM grants")).toMatchObject([
    {
      client_id: tokens.clientId,
      client_name: "Test",
      redirect_host: "localhost",
      scopes: SCOPES.join(" "),
      created_at: createdAt,
      last_used_at: createdAt + MINUTE,
    },
  ]);
});

test("no code, token or secret is stored or logged in the clear", async () => {
  const facade = await startOAuth();
  const { client_id, client_secret } = await register(facade.url, { token_endpoint_auth_method: "client_secret_post" });
  const approval = await facade.consent({ clientId: client_id });
  const tokens = await facade.exchange(approval, { client_secret });
  const cookie = /=([^;]+)/.exec(approval.reply.headers.get("set-cookie") ?? "")?.[1];
  expect(await facade.statusOf(tokens)).toBe(200);
  await facade.stop();

  const files = readdirSync(facade.stateDir).filter((name) => name.startsWith("oauth"));
  const kept = facade.logs() + files.map((name) => readFileSync(join(facade.stateDir, name), "latin1")).join();
  expect(kept).toContain(client_id);
  for (const secret of [
    ADMIN_SECRET,
    client_secret,
    approval.outcome.code,
    tokens.access_token,
    tokens.refresh_token,
    cookie,
  ])
    expect([typeof secret, kept.includes(`${secret}`)]).toEqual(["string", false]);
});

test("lowering the server's scopes cuts down older grants", async () => {
  const before = await startOAuth();
  const tokens = await before.connect();
  const facade = await restart(before, { CHATGPT_FACADE_SCOPES: READ });
  expect(await facade.statusOf(tokens, "append_note", { filePath: "Note.md", content: "x" })).toBe(403);
  expect((await facade.refresh(tokens)).scope).toBe(READ);
});

test("a token is no good at a facade with another public URL that shares the database", async () => {
  const own = await startOAuth();
  const other = await startOAuth({ stateDir: own.stateDir, vault: own.vault });
  const tokens = await own.connect();
  expect([await other.statusOf(tokens), (await other.refresh(tokens)).error]).toEqual([401, "invalid_grant"]);
  expect(await own.statusOf(tokens)).toBe(200);
});

test("facades that share a public URL and a database see each other's tokens and revocations at once", async () => {
  const first = await startOAuth();
  const env = { CHATGPT_FACADE_PUBLIC_URL: first.url, CHATGPT_FACADE_STORE_PATH: join(first.stateDir, "oauth.sqlite") };
  const second = await startFacade({ env });
  const tokens = await first.connect();
  expect(await first.statusOf(tokens)).toBe(200);
  await postFields(`${second.origin}/revoke`, { client_id: tokens.clientId, token: tokens.refresh_token });
  expect(await first.statusOf(tokens)).toBe(401);
});
