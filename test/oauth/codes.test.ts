import { expect, test } from "vitest";
import { MINUTE } from "../../src/base/durations.js";
import { SCOPES } from "../../src/base/scopes.js";
import { type Fields, readJson } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

test("a code yields an access token and, unasked, a refresh token", async () => {
  const facade = await startOAuth();
  const tokens = await facade.connect();
  expect(tokens).toMatchObject({
    token_type: "Bearer",
    expires_in: 3600,
    scope: SCOPES.join(" "),
    refresh_token: expect.stringMatching(/^[\w-]{43}$/),
  });
  expect([tokens.headers.get("cache-control"), await facade.statusOf(tokens)]).toEqual(["no-store", 200]);
});

test.each<[Fields, string]>([
  [{ code_verifier: "x".repeat(43) }, "invalid_grant"],
  [{ code_verifier: undefined }, "invalid_request"],
  [{ code: "unknown" }, "invalid_grant"],
  [{ redirect_uri: "http://127.0.0.1:10/callback" }, "invalid_grant"],
  [{ resource: "https://other.example/mcp" }, "invalid_target"],
  [{ grant_type: "client_credentials" }, "unsupported_grant_type"],
  [{ grant_type: "constructor" }, "unsupported_grant_type"],
  [{ grant_type: undefined }, "invalid_request"],
])("%o gets %s, and leaves the code to its owner", async (fields, error) => {
  const facade = await startOAuth();
  const approval = await facade.consent();
  expect(await facade.exchange(approval, fields)).toMatchObject({ status: 400, error });
  expect((await facade.exchange(approval)).status).toBe(200);
});

test("a code is no good to another approved client", async () => {
  const facade = await startOAuth();
  const { clientId } = await facade.connect();
  expect((await facade.exchange({ ...(await facade.consent()), clientId })).error).toBe("invalid_grant");
});

test("a code lasts five minutes", async () => {
  const facade = await startOAuth();
  const [early, late] = [await facade.consent(), await facade.consent()];
  facade.advance(5 * MINUTE - 1);
  expect((await facade.exchange(early)).status).toBe(200);
  facade.advance(1);
  expect((await facade.exchange(late)).error).toBe("invalid_grant");
});

test("replaying a code revokes what it issued", async () => {
  const facade = await startOAuth();
  const approval = await facade.consent();
  const tokens = await facade.exchange(approval);
  expect((await facade.exchange(approval)).error).toBe("invalid_grant");
  expect([await facade.statusOf(tokens), (await facade.refresh(tokens)).error]).toEqual([401, "invalid_grant"]);
});

test("a used code without its verifier cannot disconnect the client", async () => {
  const facade = await startOAuth();
  const approval = await facade.consent();
  const tokens = await facade.exchange(approval);
  expect((await facade.exchange({ ...approval, verifier: "x".repeat(43) })).error).toBe("invalid_grant");
  expect(await facade.statusOf(tokens)).toBe(200);
});

test.each(["", "/", "/mcp", "/mcp/", undefined])("the resource may be the public URL plus %j", async (suffix) => {
  const facade = await startOAuth();
  const resource = suffix === undefined ? undefined : facade.url + suffix;
  const tokens = await facade.exchange(await facade.consent({ query: { resource } }), { resource });
  expect(await facade.statusOf(tokens)).toBe(200);
});

test("each kind of token works only as itself", async () => {
  const facade = await startOAuth();
  const tokens = await facade.connect();
  expect((await facade.refresh(tokens, { refresh_token: tokens.access_token })).error).toBe("invalid_grant");
  expect(await facade.statusOf(Object.assign(tokens, { access_token: tokens.refresh_token }))).toBe(401);
});

test.each<[RequestInit, number, string]>([
  [{}, 401, "invalid_client"],
  [{ body: new Blob(["x"], { type: "application/octet-stream" }) }, 400, "invalid_request"],
  [{ body: new Blob(['{"client_id":{}}'], { type: "application/json" }) }, 400, "invalid_request"],
])("malformed token request %# gets an OAuth error", async (init, status, error) => {
  const { url } = await startOAuth();
  expect(await readJson(fetch(`${url}/token`, { method: "POST", ...init }))).toMatchObject({ status, error });
});
