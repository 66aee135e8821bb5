import { expect, test } from "vitest";
import { register } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

const basic = (id: string, secret: string) => ({ authorization: `Basic ${btoa(`${id}:${secret}`)}` });

async function approvedWithSecret(token_endpoint_auth_method = "client_secret_basic") {
  const facade = await startOAuth();
  const { client_id: clientId, client_secret: secret = "" } = await register(facade.url, {
    token_endpoint_auth_method,
  });
  return { facade, clientId, secret, approval: await facade.consent({ clientId }) };
}

test.each(["client_secret_basic", "client_secret_post"])(
  "a %s client may put its secret in either place",
  async (method) => {
    const { facade, clientId, secret, approval } = await approvedWithSecret(method);
    const tokens = await facade.exchange(approval, { client_id: undefined }, basic(clientId, secret));
    expect(await facade.statusOf(await facade.refresh(tokens, { client_secret: secret }))).toBe(200);
  },
);

test.each([undefined, "wrong"])("the secret %j gets invalid_client", async (client_secret) => {
  const { facade, approval } = await approvedWithSecret();
  expect(await facade.exchange(approval, { client_secret })).toMatchObject({ status: 401, error: "invalid_client" });
});

test("a wrong Basic secret gets a Basic challenge", async () => {
  const { facade, clientId, approval } = await approvedWithSecret();
  const { status, headers } = await facade.exchange(approval, {}, basic(clientId, "%zz"));
  expect([status, headers.get("www-authenticate")]).toEqual([401, 'Basic realm="Vaultgate"']);
});

test("a header and a body that name different clients are refused", async () => {
  const { facade, clientId, secret, approval } = await approvedWithSecret();
  expect((await facade.exchange(approval, { client_id: "other" }, basic(clientId, secret))).error).toBe(
    "invalid_request",
  );
});

test("a refresh needs the secret too", async () => {
  const { facade, secret, approval } = await approvedWithSecret();
  const tokens = await facade.exchange(approval, { client_secret: secret });
  expect([tokens.status, (await facade.refresh(tokens)).error]).toEqual([200, "invalid_client"]);
});

test("a public client may send Basic with an empty secret, but not invent one", async () => {
  const { facade, clientId, approval } = await approvedWithSecret("none");
  expect((await facade.exchange(approval, { client_secret: "invented" })).error).toBe("invalid_client");
  expect((await facade.exchange(approval, { client_id: undefined }, basic(clientId, ""))).status).toBe(200);
});
