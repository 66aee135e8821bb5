import { expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/base/durations.js";
import { postFields } from "../support/oauth.js";
import { CHATGPT, CLAUDE, CLAUDE_CODE, CODEX, VS_CODE } from "../support/oauth-clients.js";
import { from, restart, startOAuth } from "../support/oauth-facade.js";

const AS_CLAUDE = { clientId: CLAUDE.client_id, query: { redirect_uri: CLAUDE.redirect_uris[0] } };

test.each([
  [CHATGPT.client_id, "https://chatgpt.com/connector_platform_oauth_redirect"],
  [CLAUDE.client_id, "https://claude.ai/api/mcp/auth_callback"],
  [CLAUDE_CODE.client_id, "http://localhost:53124/callback"],
  [CODEX.client_id, "http://127.0.0.1:1455/callback"],
  [VS_CODE.client_id, "http://127.0.0.1:50000/"],
  [VS_CODE.client_id, "https://vscode.dev/redirect"],
])("%s signs in at %s and refreshes, on one fetch", async (clientId, redirect_uri) => {
  const facade = await startOAuth();
  const tokens = await facade.exchange(await facade.consent({ clientId, query: { redirect_uri } }), { redirect_uri });
  expect([await facade.statusOf(await facade.refresh(tokens)), facade.fetched]).toEqual([200, [clientId]]);
});

test("the page names the host that publishes the document", async () => {
  const facade = await startOAuth();
  const page = await facade.open(CLAUDE_CODE.client_id);
  expect(await page.text()).toContain("<dt>Its details are published by</dt><dd>claude.ai</dd>");
});

test.each<[unknown, string]>([
  [{ ...CLAUDE, client_id: CHATGPT.client_id }, "is not the address of the document"],
  [{ ...CLAUDE, token_endpoint_auth_method: "client_secret_post" }, "token_endpoint_auth_method must be"],
  [{ ...CLAUDE, redirect_uris: [] }, "redirect_uris needs"],
  ["text", "must be a JSON object"],
])("unusable document %# gets a page with the cause", async (document, cause) => {
  const facade = await startOAuth();
  facade.published.set(CLAUDE.client_id, document);
  const { reply } = await facade.consent(AS_CLAUDE);
  expect([reply.status, await reply.text()]).toEqual([400, expect.stringContaining(cause)]);
});

test("why a fetch failed is logged and not shown, and the next try may succeed", async () => {
  const facade = await startOAuth();
  facade.published.clear();
  expect(await (await facade.consent(AS_CLAUDE)).reply.text()).not.toContain("status 404");
  expect(facade.logs()).toContain("status 404");
  facade.published.set(CLAUDE.client_id, CLAUDE);
  expect((await facade.connect(AS_CLAUDE)).status).toBe(200);
});

test.each([
  "http://app.example/client.json",
  "https://app.example/",
  "https://app.example/a/../client.json",
  "https://app.example/client.json#x",
  "https://user@app.example/client.json",
  `https://app.example/${"x".repeat(512)}`,
])("malformed client id %# is not fetched", async (clientId) => {
  const facade = await startOAuth();
  expect([(await facade.open(clientId)).status, facade.fetched]).toEqual([400, []]);
});

test("the token endpoint fetches nothing for a client that was never approved", async () => {
  const facade = await startOAuth();
  const fields = { grant_type: "refresh_token", refresh_token: "old", client_id: CLAUDE.client_id };
  expect([(await postFields(`${facade.url}/token`, fields)).error, facade.fetched]).toEqual(["invalid_grant", []]);
});

test("a changed document counts within the hour", async () => {
  const facade = await startOAuth();
  await facade.connect(AS_CLAUDE);
  facade.published.set(CLAUDE.client_id, { ...CLAUDE, redirect_uris: ["https://claude.ai/moved"] });
  facade.advance(HOUR);
  expect((await facade.consent(AS_CLAUDE)).reply.status).toBe(400);
});

test.each([
  ["missing", []],
  ["broken", [{}]],
])("the last good copy serves, across a restart, while the document is %s", async (_, replacements) => {
  const before = await startOAuth();
  const tokens = await before.connect(AS_CLAUDE);
  const facade = await restart(before);
  facade.published.clear();
  for (const document of replacements) facade.published.set(CLAUDE.client_id, document);
  facade.advance(DAY);
  expect(await facade.statusOf(await facade.refresh(tokens))).toBe(200);
  expect([(await facade.connect(AS_CLAUDE)).status, facade.fetched.length]).toEqual([200, 1]);
  facade.advance(MINUTE);
  expect([(await facade.connect(AS_CLAUDE)).status, facade.fetched.length]).toEqual([200, 2]);
});

test("one network causes 30 fetches in ten minutes, which holds up no other", async () => {
  const facade = await startOAuth();
  const statuses = [];
  for (let n = 0; n < 32; n++)
    statuses.push((await facade.open(`https://app.example/${n}`, {}, from("198.51.100.1"))).status);
  expect([statuses.slice(29), facade.fetched.length]).toEqual([[400, 503, 503], 30]);
  expect((await facade.connect({ ...AS_CLAUDE, headers: from("203.0.113.7") })).status).toBe(200);
});

test("64 fetches run at once, shared by all who ask, and an approved client is not kept waiting", async () => {
  const facade = await startOAuth();
  const tokens = await facade.connect(AS_CLAUDE);
  facade.advance(HOUR);
  let answer = (_: unknown) => {};
  const slow = new Promise((resolve) => {
    answer = resolve;
  });
  const waiting = Array.from({ length: 128 }, (_, n) => {
    const clientId = `https://app.example/${n % 64}`;
    facade.published.set(
      clientId,
      slow.then(() => ({ ...CODEX, client_id: clientId })),
    );
    return facade.open(clientId, {}, from(`198.51.100.${n}`));
  });
  await vi.waitUntil(() => facade.fetched.length === 1 + 64, 20_000);
  expect((await facade.open(CODEX.client_id)).status).toBe(503);
  expect((await facade.refresh(tokens)).status).toBe(200);
  answer(undefined);
  expect(new Set((await Promise.all(waiting)).map(({ status }) => status))).toEqual(new Set([200]));
  expect(facade.fetched.length).toBe(1 + 64 + 1);
});
