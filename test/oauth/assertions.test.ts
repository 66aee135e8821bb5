import { randomUUID } from "node:crypto";
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT, UnsecuredJWT } from "jose";
import { expect, test } from "vitest";
import { DAY, MINUTE, SECOND } from "../../src/base/durations.js";
import { ASSERTION_TYPE } from "../../src/oauth/assertions.js";
import { postFields, register } from "../support/oauth.js";
import { CHATGPT } from "../support/oauth-clients.js";
import { type OAuthFacade, restart, startOAuth } from "../support/oauth-facade.js";

async function makeKey(kid: string, alg = "RS256") {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return { privateKey, header: { alg, kid }, jwks: { keys: [{ ...(await exportJWK(publicKey)), kid }] } };
}
const [KEY, NEXT_KEY, OTHER_KEY] = await Promise.all([makeKey("one"), makeKey("two"), makeKey("one")]);

function claimsFor({ url, now }: OAuthFacade, clientId = CHATGPT.client_id): JWTPayload {
  return { iss: clientId, sub: clientId, aud: `${url}/token`, jti: randomUUID(), exp: Math.floor(now() / SECOND) + 60 };
}

const asFields = (client_assertion: string) => ({ client_assertion, client_assertion_type: ASSERTION_TYPE });

async function signed(facade: OAuthFacade, claims: JWTPayload = {}, { header, privateKey } = KEY) {
  return asFields(await new SignJWT({ ...claimsFor(facade), ...claims }).setProtectedHeader(header).sign(privateKey));
}

async function approvedChatGpt() {
  const facade = await startOAuth();
  facade.published.set(CHATGPT.jwks_uri, KEY.jwks);
  const approval = await facade.consent({
    clientId: CHATGPT.client_id,
    query: { redirect_uri: CHATGPT.redirect_uris[0] },
  });
  return { facade, approval };
}

async function connectedChatGpt() {
  const { facade, approval } = await approvedChatGpt();
  return { facade, tokens: await facade.exchange(approval, await signed(facade)) };
}

test("ChatGPT signs in and refreshes by private_key_jwt, with either audience and no client_id", async () => {
  const { facade, tokens } = await connectedChatGpt();
  const next = await facade.refresh(tokens, { ...(await signed(facade, { aud: facade.url })), client_id: undefined });
  expect([await facade.statusOf(next), facade.fetched]).toEqual([200, [CHATGPT.client_id, CHATGPT.jwks_uri]]);
});

test("a registered client may bring its keys along", async () => {
  const facade = await startOAuth();
  const key = await makeKey("own", "ES256");
  const { client_id } = await register(facade.url, { token_endpoint_auth_method: "private_key_jwt", jwks: key.jwks });
  const approval = await facade.consent({ clientId: client_id });
  expect((await facade.exchange(approval)).error).toBe("invalid_client");
  expect((await facade.exchange(approval, await signed(facade, claimsFor(facade, client_id), key))).status).toBe(200);
});

test("a grant stays bound to the method that obtained it", async () => {
  const { facade, tokens } = await connectedChatGpt();
  expect((await facade.refresh(tokens)).error).toBe("invalid_grant");
  await postFields(`${facade.url}/revoke`, { client_id: CHATGPT.client_id, token: tokens.refresh_token });
  expect((await facade.refresh(tokens, await signed(facade))).status).toBe(200);
});

test.each<[string, (facade: OAuthFacade) => Promise<Record<string, string>>]>([
  ["another audience", (facade) => signed(facade, { aud: "https://other.example/token" })],
  ["another issuer", (facade) => signed(facade, { iss: "other" })],
  ["another subject", (facade) => signed(facade, { sub: "other" })],
  ["no jti", (facade) => signed(facade, { jti: undefined })],
  ["no expiry", (facade) => signed(facade, { exp: undefined })],
  ["a past expiry", (facade) => signed(facade, { exp: (facade.now() - 3 * MINUTE) / SECOND })],
  ["a far expiry", (facade) => signed(facade, { exp: (facade.now() + DAY) / SECOND })],
  ["another key's signature", (facade) => signed(facade, {}, OTHER_KEY)],
  ["no signature", async (facade) => asFields(new UnsecuredJWT(claimsFor(facade)).encode())],
  [
    "a shared-key signature",
    async (facade) =>
      asFields(await new SignJWT(claimsFor(facade)).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32))),
  ],
  ["no JWT in it", async () => asFields("nonsense")],
])("an assertion with %s is refused", async (_, make) => {
  const { facade, approval } = await approvedChatGpt();
  expect(await facade.exchange(approval, await make(facade))).toMatchObject({ status: 401, error: "invalid_client" });
});

test("an assertion works once, even across a restart", async () => {
  const { facade, approval } = await approvedChatGpt();
  const assertion = await signed(facade);
  const tokens = await facade.exchange(approval, assertion);
  // Past its expiry, but within the tolerance for clocks.
  facade.advance(2 * MINUTE);
  const replay = await (await restart(facade)).refresh(tokens, assertion);
  expect(replay.error_description).toBe("The client_assertion was refused: its jti has been used before.");
});

test("a rotated key is fetched when first met, and the old one stops working", async () => {
  const { facade, tokens } = await connectedChatGpt();
  facade.published.set(CHATGPT.jwks_uri, NEXT_KEY.jwks);
  facade.advance(MINUTE);
  expect((await facade.refresh(tokens, await signed(facade, {}, NEXT_KEY))).status).toBe(200);
  expect((await facade.refresh(tokens, await signed(facade))).error).toBe("invalid_client");
});

test("a run of bad assertions causes one fetch", async () => {
  const { facade, tokens } = await connectedChatGpt();
  facade.advance(MINUTE);
  facade.fetched.length = 0;
  for (let n = 0; n < 5; n++) await facade.refresh(tokens, await signed(facade, {}, NEXT_KEY));
  expect(facade.fetched).toEqual([CHATGPT.jwks_uri]);
});

test("the last good keys serve through an outage and a restart", async () => {
  const { facade: before, tokens } = await connectedChatGpt();
  const facade = await restart(before);
  facade.published.clear();
  facade.advance(DAY);
  expect(await facade.statusOf(await facade.refresh(tokens, await signed(facade)))).toBe(200);
});

test("keys that were never fetched are an outage, not a bad client", async () => {
  const { facade, approval } = await approvedChatGpt();
  facade.published.delete(CHATGPT.jwks_uri);
  expect(await facade.exchange(approval, await signed(facade))).toMatchObject({
    status: 503,
    error: "temporarily_unavailable",
  });
  facade.published.set(CHATGPT.jwks_uri, KEY.jwks);
  facade.advance(10 * SECOND);
  expect((await facade.exchange(approval, await signed(facade))).status).toBe(200);
});

test("a good assertion without a good code or token leaves no row", async () => {
  const { facade, tokens } = await connectedChatGpt();
  const refused = await facade.refresh(tokens, { ...(await signed(facade)), refresh_token: "guess" });
  const ignored = await postFields(`${facade.url}/revoke`, { ...(await signed(facade)), token: "guess" });
  expect([refused.error, ignored.status]).toEqual(["invalid_grant", 200]);
  expect(facade.rows("SELECT client_id FROM used_assertions")).toEqual([{ client_id: CHATGPT.client_id }]);
});
