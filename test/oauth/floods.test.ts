import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDurableDatabase } from "../../src/base/database.js";
import { MINUTE } from "../../src/base/durations.js";
import { SCOPES } from "../../src/base/scopes.js";
import { openAuthorizationServer } from "../../src/oauth/server.js";
import type { TokenResponse } from "../../src/oauth/tokens.js";
import { ADMIN_SECRET } from "../support/facade.js";
import { authorizationRequest, REDIRECT_URI, register } from "../support/oauth.js";
import { from, type OAuthFacade, restart, startOAuth } from "../support/oauth-facade.js";
import { temporaryFolder } from "../support/vault.js";

const SHARED = from("198.51.100.1");
const PUBLIC_CLIENT = { redirect_uris: [REDIRECT_URI], token_endpoint_auth_method: "none" };

const flood = ({ url }: OAuthFacade) => Promise.all(Array.from({ length: 20 }, () => register(url, {}, SHARED)));

/** The server without HTTP, for what takes thousands of calls. */
function openServer() {
  const clock = { time: Date.now() };
  const settings = {
    publicUrl: "http://127.0.0.1:9",
    adminSecret: () => ADMIN_SECRET,
    scopes: SCOPES,
    storePath: join(temporaryFolder(), "oauth.db"),
    tokenTtlSeconds: 3600,
    refreshTokenTtlSeconds: 86_400,
    refreshGraceSeconds: 86_400,
  };
  const server = openAuthorizationServer(settings, { info() {}, warn() {}, error() {} }, { now: () => clock.time });
  const db = openDurableDatabase(settings.storePath, "oauth");
  onTestFinished(() => {
    db.close();
    server.close();
  });
  const newClient = (network: string) => (server.register(PUBLIC_CLIENT, network) as { client_id: string }).client_id;
  const count = (rows: string) => db.prepare(`SELECT count(*) FROM ${rows}`).pluck().get();
  const token = (params: Record<string, string>) => server.token({ params, authorization: undefined, network: "a" });

  async function connect() {
    const client_id = newClient("owner");
    const { page, verifier } = authorizationRequest(settings.publicUrl, client_id);
    const form = { decision: "approve", admin_secret: ADMIN_SECRET };
    const visitor = { network: "owner", browserToken: undefined };
    const step = await server.consent.decide(Object.fromEntries(new URL(page).searchParams), form, visitor);
    const code = new URL((step as { location: string }).location).searchParams.get("code") ?? "";
    const first = await token({ grant_type: "authorization_code", client_id, code, code_verifier: verifier });
    const refresh = ({ refresh_token = "" } = first) =>
      token({ grant_type: "refresh_token", client_id, refresh_token });
    return refresh;
  }
  return { server, clock, newClient, count, connect };
}

test("past its allowance a network's registrations write nothing, and still work after a restart", async () => {
  const before = await startOAuth();
  await flood(before);
  const log = () => readFileSync(join(before.stateDir, "oauth.sqlite-wal"));
  const written = log();
  const late = await flood(before);
  expect([new Set(late.map(({ client_id }) => client_id)).size, log().equals(written)]).toEqual([20, true]);

  const facade = await restart(before);
  const tokens = await facade.connect({ clientId: late[0]?.client_id });
  expect(await facade.statusOf(await facade.refresh(tokens))).toBe(200);
  expect(facade.rows("SELECT client_name FROM grants")).toEqual([{ client_name: "Test" }]);
});

test("a self-contained client needs its secret like any other", async () => {
  const facade = await startOAuth();
  await flood(facade);
  const metadata = { token_endpoint_auth_method: "client_secret_post" };
  const { client_id, client_secret } = await register(facade.url, metadata, SHARED);
  expect(client_id).toMatch(/^client\./);
  const approval = await facade.consent({ clientId: client_id });
  expect((await facade.exchange(approval, { client_secret: "wrong" })).error).toBe("invalid_client");
  expect(await facade.statusOf(await facade.exchange(approval, { client_secret }))).toBe(200);
});

test("a self-contained id that is made up gets the checks of a registration", async () => {
  const facade = await startOAuth();
  const redirect_uri = "http://app.example/cb";
  const packed = (value: unknown) => `client.${Buffer.from(JSON.stringify(value)).toString("base64url")}`;
  for (const id of [packed({ ...PUBLIC_CLIENT, redirect_uris: [redirect_uri] }), packed(null), "client.x"])
    expect(await (await facade.open(id, { redirect_uri })).text()).toContain("is not registered");
});

test("metadata too large for an id has to wait for the allowance", async () => {
  const facade = await startOAuth();
  await flood(facade);
  const large = () => register(facade.url, { redirect_uris: Array(100).fill(REDIRECT_URI) }, SHARED);
  const refused = await large();
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "600"]);
  facade.advance(10 * MINUTE);
  expect((await large()).status).toBe(201);
});

test("many networks store 100 registrations in ten minutes, and 1,000 in all", async () => {
  const { clock, newClient, count, connect } = openServer();
  const refresh = await connect();
  clock.time += 10 * MINUTE;
  const waiting = newClient("elsewhere");
  for (let round = 0; round < 12; round++) {
    for (let n = 0; n < 150; n++) newClient(`network ${n % 10}`);
    expect(count("clients WHERE approved_at IS NULL")).toBe(Math.min(100 * (round + 1), 1000));
    clock.time += 10 * MINUTE;
  }
  expect([count(`clients WHERE id = '${waiting}'`), (await refresh()).token_type]).toEqual([1, "Bearer"]);
});

test("a grant gets 300 answers in ten minutes and keeps 1,000 tokens, at no cost to another", async () => {
  const { server, clock, count, connect } = openServer();
  const [refresh, refreshOther] = [await connect(), await connect()];
  clock.time += 10 * MINUTE;
  await refreshOther();
  let latest: TokenResponse | undefined;
  for (let round = 0; round < 4; round++) {
    const spent = latest;
    for (let n = 0; n < 300; n++) latest = await refresh(spent);
    await expect(refresh(latest)).rejects.toMatchObject({ code: "temporarily_unavailable", waitMs: 10 * MINUTE });
    expect((await refreshOther()).token_type).toBe("Bearer");
    clock.time += 10 * MINUTE;
  }
  expect([count("access_tokens"), count("refresh_tokens")]).toEqual([1006, 1006]);
  expect(server.verifyAccessToken((await refresh(latest)).access_token)).toBeDefined();
}, 120_000);

test("bad tokens under a connected client's id and address use up nothing of its own", async () => {
  const facade = await startOAuth();
  const tokens = await facade.connect();
  await Promise.all(Array.from({ length: 310 }, () => facade.refresh(tokens, { refresh_token: "guess" }, SHARED)));
  expect((await facade.refresh(tokens, {}, SHARED)).status).toBe(200);
});
