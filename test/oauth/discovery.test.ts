import { describe, expect, test } from "vitest";
import { READ, SCOPES, WRITE } from "../../src/base/scopes.js";
import { readJson } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

describe.each(["", "/obsidian", "/a/b"])("with the prefix %j", (prefix) => {
  const forms = (name: string) => [
    `/.well-known/${name}`,
    `${prefix}/.well-known/${name}`,
    `/.well-known/${name}${prefix}`,
  ];

  test("the resource document answers in every form, naming the URL that was asked about", async () => {
    const { url, origin } = await startOAuth({ prefix });
    for (const path of forms("oauth-protected-resource"))
      for (const suffix of ["", "/mcp"])
        expect(await (await fetch(origin + path + suffix)).json(), path + suffix).toEqual({
          resource: url + suffix,
          resource_name: "Vaultgate",
          authorization_servers: [url],
          scopes_supported: SCOPES,
          bearer_methods_supported: ["header"],
        });
  });

  test("the server document answers in every form, with one slashless issuer", async () => {
    const { url, origin } = await startOAuth({ prefix });
    for (const path of [...forms("oauth-authorization-server"), ...forms("openid-configuration")])
      for (const suffix of ["", "/mcp"])
        expect(await readJson(fetch(origin + path + suffix)), path + suffix).toMatchObject({
          issuer: url,
          authorization_endpoint: `${url}/authorize`,
          token_endpoint: `${url}/token`,
          registration_endpoint: `${url}/register`,
          revocation_endpoint: `${url}/revoke`,
        });
  });

  test.each<[string, RequestInit]>([
    ["a GET", {}],
    ["a DELETE", { method: "DELETE" }],
    ["an empty POST", { method: "POST", headers: { "content-type": "application/json" } }],
    ["a POST of bytes", { method: "POST", body: "x", headers: { "content-type": "application/octet-stream" } }],
  ])("%s with no token gets a challenge that points at the metadata and names every scope", async (_, probe) => {
    const { url } = await startOAuth({ prefix });
    const reply = await fetch(`${url}/mcp`, probe);
    expect([reply.status, reply.headers.get("www-authenticate")]).toEqual([
      401,
      `Bearer resource_metadata="${url}/.well-known/oauth-protected-resource/mcp", scope="${SCOPES.join(" ")}"`,
    ]);
  });
});

test("the server offers what ChatGPT and Claude look for, and no OpenID scope", async () => {
  const { url } = await startOAuth({ env: { CHATGPT_FACADE_SCOPES: `${READ},${WRITE}` } });
  expect(await readJson(fetch(`${url}/.well-known/oauth-authorization-server`))).toMatchObject({
    scopes_supported: [READ, WRITE, "offline_access"],
    code_challenge_methods_supported: ["S256"],
    grant_types_supported: ["authorization_code", "refresh_token"],
    token_endpoint_auth_methods_supported: ["none", "client_secret_post", "client_secret_basic", "private_key_jwt"],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  });
});

test("published URLs come from the setting alone, without its trailing slash", async () => {
  const { origin } = await startOAuth({ env: { CHATGPT_FACADE_PUBLIC_URL: "https://notes.example/obsidian/" } });
  const headers = { "x-forwarded-host": "other.example" };
  const { issuer } = await readJson(fetch(`${origin}/.well-known/oauth-authorization-server`, { headers }));
  expect(issuer).toBe("https://notes.example/obsidian");
});

test("the key set that the OpenID document names exists, and is empty", async () => {
  const { url } = await startOAuth({ prefix: "/obsidian" });
  const { jwks_uri = "" } = await readJson(fetch(`${url}/.well-known/openid-configuration`));
  expect(await (await fetch(jwks_uri)).json()).toEqual({ keys: [] });
});

test.each([
  ["GET", 200],
  ["OPTIONS", 204],
])("a page on any site may %s the documents", async (method, status) => {
  const { url } = await startOAuth();
  const headers = {
    origin: "https://other.example",
    "access-control-request-method": "GET",
    "access-control-request-headers": "mcp-protocol-version",
  };
  const reply = await fetch(`${url}/.well-known/oauth-protected-resource/mcp`, { method, headers });
  expect([reply.status, reply.headers.get("access-control-allow-origin")]).toEqual([status, "*"]);
});

test("a bad token is told apart from none", async () => {
  const { url } = await startOAuth();
  const reply = await readJson(fetch(`${url}/mcp`, { headers: { authorization: "Bearer nonsense" } }));
  expect(reply).toMatchObject({ status: 401, success: false, error: { code: "unauthorized" } });
  expect(reply.headers.get("www-authenticate")).toMatch(/^Bearer error="invalid_token", .*resource_metadata="/);
});

test("too little scope gets a challenge for the scopes held and the one needed", async () => {
  const facade = await startOAuth();
  const { access_token } = await facade.connect({ form: { scope: [] } });
  const reply = await fetch(`${facade.url}/chatgpt/actions/append_note`, {
    method: "POST",
    headers: { authorization: `bearer ${access_token}`, "content-type": "application/json" },
    body: JSON.stringify({ filePath: "Note.md", content: "x" }),
  });
  expect([reply.status, reply.headers.get("www-authenticate")]).toEqual([
    403,
    `Bearer error="insufficient_scope", error_description="This needs the ${WRITE} scope. Sign in again and allow it.", ` +
      `resource_metadata="${facade.url}/.well-known/oauth-protected-resource", scope="${READ} ${WRITE}"`,
  ]);
});
