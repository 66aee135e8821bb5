import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/base/durations.js";
import { READ, SCOPES, WRITE } from "../../src/base/scopes.js";
import { postFields } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

const APPEND = ["append_note", { filePath: "Note.md", content: "x" }] as const;

test("an access token expires, and a refresh brings new tokens", async () => {
  const facade = await startOAuth();
  const first = await facade.connect();
  facade.advance(HOUR - 1);
  expect(await facade.statusOf(first)).toBe(200);
  facade.advance(1);
  expect(await facade.statusOf(first)).toBe(401);
  const second = await facade.refresh(first);
  expect([await facade.statusOf(second), second.refresh_token === first.refresh_token]).toEqual([200, false]);
});

test("an early refresh leaves the old access token working", async () => {
  const facade = await startOAuth();
  const first = await facade.connect();
  await facade.refresh(first);
  expect(await facade.statusOf(first)).toBe(200);
});

test("each of several parallel refreshes gets tokens that work, and any one carries on", async () => {
  const facade = await startOAuth();
  const first = await facade.connect();
  const [a, b, c] = await Promise.all([facade.refresh(first), facade.refresh(first), facade.refresh(first)]);
  expect(await Promise.all([a, b, c].map((tokens) => facade.statusOf(tokens)))).toEqual([200, 200, 200]);
  facade.advance(DAY);
  expect(await facade.statusOf(await facade.refresh(b))).toBe(200);
});

test.each([76 * SECOND, 7 * MINUTE + 45 * SECOND])("a retry %d ms after rotation works", async (delay) => {
  const facade = await startOAuth();
  const first = await facade.connect();
  await facade.refresh(first);
  facade.advance(delay);
  expect(await facade.statusOf(await facade.refresh(first))).toBe(200);
});

test("retries do not lengthen the grace, and reuse after it revokes the grant", async () => {
  const facade = await startOAuth({ env: { CHATGPT_FACADE_REFRESH_GRACE_SECONDS: "120" } });
  const first = await facade.connect();
  const second = await facade.refresh(first);
  facade.advance(2 * MINUTE - 1);
  expect((await facade.refresh(first)).status).toBe(200);
  facade.advance(1);
  expect(await facade.refresh(first)).toMatchObject({ status: 400, error: "invalid_grant" });
  expect([await facade.statusOf(second), (await facade.refresh(second)).error]).toEqual([401, "invalid_grant"]);
});

test("redeeming the next generation ends the grace", async () => {
  const facade = await startOAuth();
  const first = await facade.connect();
  const third = await facade.refresh(await facade.refresh(first));
  expect([(await facade.refresh(first)).error, await facade.statusOf(third)]).toEqual(["invalid_grant", 401]);
});

test("redeeming a token spends its siblings", async () => {
  const facade = await startOAuth();
  const first = await facade.connect();
  const [kept, sibling] = [await facade.refresh(first), await facade.refresh(first)];
  await facade.refresh(kept);
  facade.advance(10 * MINUTE);
  expect((await facade.refresh(sibling)).error).toBe("invalid_grant");
});

test("a link in use goes on, and one idle for 30 days ends", async () => {
  const facade = await startOAuth();
  let tokens = await facade.connect();
  for (let month = 0; month < 3; month++) {
    facade.advance(29 * DAY);
    tokens = await facade.refresh(tokens);
  }
  expect(await facade.statusOf(tokens)).toBe(200);
  facade.advance(30 * DAY);
  expect((await facade.refresh(tokens)).error).toBe("invalid_grant");
});

test("another client can neither use a refresh token nor end its grant", async () => {
  const facade = await startOAuth();
  const [own, other] = [await facade.connect(), await facade.connect()];
  const latest = await facade.refresh(await facade.refresh(own));
  for (const tokens of [own, latest])
    expect((await facade.refresh(tokens, { client_id: other.clientId })).error).toBe("invalid_grant");
  expect(await facade.statusOf(latest)).toBe(200);
});

test("a refresh cannot add a scope", async () => {
  const facade = await startOAuth();
  const tokens = await facade.refresh(await facade.connect({ form: { scope: READ } }), { scope: `${READ} ${WRITE}` });
  expect([tokens.scope, await facade.statusOf(tokens, ...APPEND)]).toEqual([READ, 403]);
});

test("asking for less narrows that access token alone", async () => {
  const facade = await startOAuth();
  const narrow = await facade.refresh(await facade.connect(), { scope: READ });
  expect([narrow.scope, await facade.statusOf(narrow, ...APPEND)]).toEqual([READ, 403]);
  expect((await facade.refresh(narrow, { scope: "offline_access" })).scope).toBe(SCOPES.join(" "));
});

describe("revocation", () => {
  const revoke = (url: string, client_id: string, token?: string) => postFields(`${url}/revoke`, { client_id, token });

  test("of a refresh token ends the grant", async () => {
    const facade = await startOAuth();
    const tokens = await facade.connect();
    expect((await revoke(facade.url, tokens.clientId, tokens.refresh_token)).status).toBe(200);
    expect([await facade.statusOf(tokens), (await facade.refresh(tokens)).error]).toEqual([401, "invalid_grant"]);
  });

  test("of an access token ends only that", async () => {
    const facade = await startOAuth();
    const tokens = await facade.connect();
    await revoke(facade.url, tokens.clientId, tokens.access_token);
    expect([await facade.statusOf(tokens), (await facade.refresh(tokens)).status]).toEqual([401, 200]);
  });

  test("of an unknown token, or another client's, is accepted and does nothing", async () => {
    const facade = await startOAuth();
    const [own, other] = [await facade.connect(), await facade.connect()];
    for (const token of ["unknown", own.access_token, own.refresh_token])
      expect((await revoke(facade.url, other.clientId, token)).status).toBe(200);
    expect(await facade.statusOf(own)).toBe(200);
  });
});
