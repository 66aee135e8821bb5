import { expect, test } from "vitest";
import { REDIRECT_URI, readJson, register } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

test("a public client gets an id and no secret, and grants that we lack are ignored", async () => {
  const { url } = await startOAuth();
  const grant_types = ["authorization_code", "urn:ietf:params:oauth:grant-type:device_code"];
  const { headers, ...reply } = await register(url, { grant_types, application_type: "native" });
  expect(reply).toEqual({
    status: 201,
    client_id: expect.any(String),
    client_id_issued_at: expect.any(Number),
    client_name: "Test",
    redirect_uris: [REDIRECT_URI],
    token_endpoint_auth_method: "none",
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
  });
  expect(headers.get("cache-control")).toBe("no-store");
});

test("a client that names no method gets a secret that never expires", async () => {
  const { url } = await startOAuth();
  expect(await register(url, { token_endpoint_auth_method: undefined })).toMatchObject({
    token_endpoint_auth_method: "client_secret_basic",
    client_secret: expect.stringMatching(/^[\w-]{43}$/),
    client_secret_expires_at: 0,
  });
});

test("Cursor keeps its HTTPS and loopback redirects, and loses its own scheme", async () => {
  const { url } = await startOAuth();
  const kept = ["http://localhost:8787/callback", "https://www.cursor.com/agents/mcp/oauth/callback"];
  const reply = await register(url, { redirect_uris: [...kept, "cursor://anysphere.cursor-mcp/oauth/callback"] });
  expect(reply.redirect_uris).toEqual(kept);
});

test.each([
  "http://app.example/cb",
  "http://127.0.0.1.app.example/cb",
  "http://localhost@app.example/cb",
  "https://chatgpt.com@app.example/cb",
  "https://app.example/cb#",
  "javascript:alert(1)",
  "/cb",
])("a registration with only %s is refused", async (uri) => {
  const { url } = await startOAuth();
  expect(await register(url, { redirect_uris: [uri] })).toMatchObject({ status: 400, error: "invalid_redirect_uri" });
});

test.each<[object, string]>([
  [{ redirect_uris: REDIRECT_URI }, "redirect_uris has the wrong type"],
  [{ token_endpoint_auth_method: "tls_client_auth" }, "token_endpoint_auth_method must be"],
  [{ token_endpoint_auth_method: "private_key_jwt", jwks_uri: "http://app.example/keys" }, "an HTTPS jwks_uri"],
  [{ redirect_uris: Array(400).fill(REDIRECT_URI) }, "must fit in 8192 bytes"],
])("unusable metadata %# is refused with its cause", async (metadata, cause) => {
  const { url } = await startOAuth();
  expect(await register(url, metadata)).toMatchObject({
    status: 400,
    error: "invalid_client_metadata",
    error_description: expect.stringContaining(cause),
  });
});

test.each<[unknown, string | undefined]>([
  ["  Two\r\n\u001b\u202elines ", "Two lines"],
  ["🙂".repeat(200), "🙂".repeat(80)],
  [7, undefined],
  [null, undefined],
])("name %# is tidied, never refused", async (client_name, tidied) => {
  const { url } = await startOAuth();
  const reply = await register(url, { client_name, jwks: null, jwks_uri: "" });
  expect([reply.status, reply.client_name]).toEqual([201, tidied]);
});

test.each([
  ["broken JSON", "{", 400, "invalid_request"],
  ["null", "null", 400, "invalid_client_metadata"],
  ["over 64 KiB", `"${"x".repeat(66_000)}"`, 413, "invalid_request"],
])("a body that is %s gets an OAuth error", async (_, body, status, error) => {
  const { url } = await startOAuth();
  const headers = { "content-type": "application/json" };
  expect(await readJson(fetch(`${url}/register`, { method: "POST", headers, body }))).toMatchObject({ status, error });
});
