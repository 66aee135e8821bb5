import { describe, expect, test } from "vitest";
import { DANGEROUS_WRITE, READ, SCOPES, WRITE } from "../../src/base/scopes.js";
import { ADMIN_SECRET } from "../support/facade.js";
import {
  authorizationRequest,
  type Fields,
  outcomeOf,
  REDIRECT_URI,
  register,
  submitConsent,
} from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

const HOSTED = "https://app.example/callback";

async function checkboxes(reply: Response): Promise<Record<string, boolean>> {
  const boxes = (await reply.text()).matchAll(/name="scope" value="([^"]+)"( checked)?/g);
  return Object.fromEntries([...boxes].map(([, scope, checked]) => [scope, checked !== undefined]));
}

test("approval answers 303 with the code, the state and the issuer", async () => {
  const facade = await startOAuth();
  const state = "a b+c&d=\"é'\n<x>";
  const { reply, outcome } = await facade.consent({ query: { state } });
  expect(reply.status).toBe(303);
  expect(outcome).toEqual({ code: expect.stringMatching(/^[\w-]{43}$/), state, iss: facade.url });
});

test.each([undefined, "", "not-the-secret-0123456789"])(
  "the secret %j gets the page again and no code",
  async (secret) => {
    const facade = await startOAuth();
    const { reply } = await facade.consent({ form: { admin_secret: secret } });
    expect([reply.status, reply.headers.get("location")]).toEqual([403, null]);
    expect(await reply.text()).toContain("That is not the admin secret");
    expect(facade.rows("SELECT * FROM grants")).toEqual([]);
  },
);

test("a secret in the URL approves nothing", async () => {
  const facade = await startOAuth();
  const { client_id } = await register(facade.url);
  expect((await facade.open(client_id, { admin_secret: ADMIN_SECRET, decision: "approve" })).status).toBe(200);
  expect(facade.rows("SELECT * FROM grants")).toEqual([]);
});

test("a secret pasted with a space around it works", async () => {
  const facade = await startOAuth();
  expect((await facade.connect({ form: { admin_secret: ` ${ADMIN_SECRET} ` } })).status).toBe(200);
});

test.each(["https://other.example", "null"])("a form sent from the origin %s is refused", async (origin) => {
  const facade = await startOAuth();
  const { reply } = await facade.consent({ headers: { origin } });
  expect([reply.status, facade.rows("SELECT * FROM grants")]).toEqual([403, []]);
});

test("the request is checked again when the form comes back", async () => {
  const facade = await startOAuth();
  const { client_id: clientId } = await register(facade.url);
  const request = new URL(authorizationRequest(facade.url, clientId, { redirect_uri: HOSTED }).page).search.slice(1);
  const { reply } = await facade.consent({ clientId, form: { request } });
  expect([reply.status, reply.headers.get("location")]).toEqual([400, null]);
});

test("the page cannot be framed, cached or scripted, and leaves its own form free to redirect", async () => {
  const facade = await startOAuth();
  const { headers } = await facade.open((await register(facade.url)).client_id);
  expect(Object.fromEntries(headers)).toMatchObject({
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "content-security-policy": expect.stringMatching(
      /^default-src 'none'; style-src 'sha256-[^']+'; base-uri 'none'; frame-ancestors 'none'$/,
    ),
  });
});

test("under a prefix, the endpoints answer at the root too", async () => {
  const facade = await startOAuth({ prefix: "/obsidian" });
  const { client_id } = await register(facade.origin);
  const { page } = authorizationRequest(facade.origin, client_id, { resource: `${facade.url}/mcp` });
  const outcome = outcomeOf(await submitConsent(page, { admin_secret: ADMIN_SECRET }));
  expect(outcome).toEqual({ code: expect.any(String), state: "state", iss: facade.url });
});

describe("scopes", () => {
  test.each<[string | undefined, boolean]>([
    [SCOPES.join(" "), true],
    [`openid offline_access ${WRITE}`, true],
    [READ, false],
    [undefined, false],
  ])("asking for %j ticks read, ticks write: %s, and never ticks dangerous-write", async (scope, write) => {
    const facade = await startOAuth();
    const page = await facade.open((await register(facade.url)).client_id, { scope });
    expect(await checkboxes(page)).toEqual({ [READ]: true, [WRITE]: write, [DANGEROUS_WRITE]: false });
  });

  test("those beyond the server's are neither offered nor granted", async () => {
    const facade = await startOAuth({ env: { CHATGPT_FACADE_SCOPES: READ } });
    expect(await checkboxes(await facade.open((await register(facade.url)).client_id))).toEqual({ [READ]: true });
    expect((await facade.connect()).scope).toBe(READ);
    expect(facade.rows("SELECT scopes FROM grants")).toEqual([{ scopes: READ }]);
  });

  test.each([
    [[], READ],
    [[DANGEROUS_WRITE], `${READ} ${DANGEROUS_WRITE}`],
  ])("ticking %j grants %s, whatever was asked for", async (scope, granted) => {
    const facade = await startOAuth();
    expect((await facade.connect({ query: { scope: WRITE }, form: { scope } })).scope).toBe(granted);
  });

  test("the owner's ticks survive a wrong secret", async () => {
    const facade = await startOAuth();
    const { reply } = await facade.consent({ form: { admin_secret: "wrong", scope: DANGEROUS_WRITE } });
    expect(await checkboxes(reply)).toEqual({ [READ]: true, [WRITE]: false, [DANGEROUS_WRITE]: true });
  });
});

describe("redirect URIs", () => {
  test.each([
    [HOSTED, `${HOSTED}/`],
    [HOSTED, `${HOSTED}?x=1`],
    [HOSTED, "https://app.example:8443/callback"],
    [REDIRECT_URI, "http://127.0.0.1:9/other"],
    [REDIRECT_URI, "http://localhost:9/callback"],
    [REDIRECT_URI, HOSTED],
  ])("%s does not cover %s", async (registered, redirect_uri) => {
    const facade = await startOAuth();
    const { client_id } = await register(facade.url, { redirect_uris: [registered] });
    const reply = await facade.open(client_id, { redirect_uri });
    expect([reply.status, reply.headers.get("location")]).toEqual([400, null]);
  });

  test.each(["127.0.0.1", "localhost", "[::1]"])("the port on %s may vary", async (host) => {
    const facade = await startOAuth();
    const { client_id: clientId } = await register(facade.url, { redirect_uris: [`http://${host}/cb`] });
    const { reply } = await facade.consent({ clientId, query: { redirect_uri: `http://${host}:4711/cb` } });
    expect(reply.headers.get("location")?.split("?")[0]).toBe(`http://${host}:4711/cb`);
  });

  test("a client's only one may be left out, and keeps its own query", async () => {
    const facade = await startOAuth();
    const { client_id: clientId } = await register(facade.url, { redirect_uris: [`${HOSTED}?team=a%20b`] });
    const { reply } = await facade.consent({ clientId, query: { redirect_uri: undefined } });
    expect(reply.headers.get("location")?.split("&code=")[0]).toBe(`${HOSTED}?team=a%20b`);
  });

  test("an unknown client gets a page that says what to do", async () => {
    const reply = await (await startOAuth()).open("nobody");
    expect([reply.status, await reply.text()]).toEqual([400, expect.stringContaining("add it again")]);
  });
});

describe("errors and denials", () => {
  async function hostedClient() {
    const facade = await startOAuth();
    const { client_id: clientId } = await register(facade.url, { redirect_uris: [HOSTED] });
    const send = (form?: Fields, query?: Fields) =>
      facade.consent({ clientId, form, query: { redirect_uri: HOSTED, ...query } });
    return send;
  }

  test.each<[Fields, string]>([
    [{ code_challenge_method: "plain" }, "invalid_request"],
    [{ code_challenge_method: undefined }, "invalid_request"],
    [{ code_challenge: undefined }, "invalid_request"],
    [{ code_challenge: "short" }, "invalid_request"],
    [{ response_type: ["code", "code"] }, "invalid_request"],
    [{ response_type: "token" }, "unsupported_response_type"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
  ])("%o goes back to a loopback client as %s, with the state and the issuer", async (query, error) => {
    const facade = await startOAuth();
    const { outcome } = await facade.consent({ query });
    expect(outcome).toEqual({ error, error_description: expect.any(String), state: "state", iss: facade.url });
  });

  test("a denial goes back to a loopback client without the secret", async () => {
    const facade = await startOAuth();
    const { outcome } = await facade.consent({ form: { decision: "deny", admin_secret: "" } });
    expect(outcome).toMatchObject({ error: "access_denied", state: "state", iss: facade.url });
  });

  test("they are a page for a host that was never approved", async () => {
    const send = await hostedClient();
    const error = await send({}, { response_type: "token" });
    const denial = await send({ decision: "deny", admin_secret: "wrong" });
    expect([error.reply.status, error.outcome, denial.reply.status, denial.outcome]).toEqual([400, {}, 200, {}]);
    expect(await denial.reply.text()).toContain("Access denied");
  });

  test("a denial with the secret goes back to any host", async () => {
    const send = await hostedClient();
    expect((await send({ decision: "deny" })).outcome.error).toBe("access_denied");
  });

  test("they go back to a host that was approved before", async () => {
    const send = await hostedClient();
    await send();
    expect((await send({}, { response_type: "token" })).outcome.error).toBe("unsupported_response_type");
    expect((await send({ decision: "deny", admin_secret: "" })).outcome.error).toBe("access_denied");
  });
});
