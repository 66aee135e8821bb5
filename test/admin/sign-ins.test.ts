import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/base/durations.js";
import { ADMIN_SECRET } from "../support/facade.js";
import { register } from "../support/oauth.js";
import { from, restart } from "../support/oauth-facade.js";
import { AS_OWNER, send, startConsole } from "./support.js";

type Console = Awaited<ReturnType<typeof startConsole>>;

const stopsOf = async ({ url }: { url: string }) =>
  JSON.parse((await send(`${url}/admin/status`, AS_OWNER)).text).stops;
const registered = async ({ url }: Console) => (await register(url)).client_id;

test.each<[string, string, string, (facade: Console) => Promise<unknown>]>([
  ["register", "invalid_redirect_uri", "needs an HTTPS", ({ url }) => register(url, { redirect_uris: ["app://x"] })],
  ["authorize", "silence", "no browser came", registered],
  ["authorize", "invalid_client", "client ID and secret empty", ({ open }) => open("typed-by-hand")],
  ["authorize", "invalid_client", "down.example", ({ open }) => open("https://down.example/client.json")],
  [
    "authorize",
    "invalid_target",
    "exactly that URL",
    ({ consent }) => consent({ query: { resource: "https://x.example" } }),
  ],
  ["consent", "silence", "not answered", async (facade) => facade.open(await registered(facade))],
  ["consent", "wrong_secret", "vaultgate secret", ({ consent }) => consent({ form: { admin_secret: "wrong" } })],
  ["consent", "access_denied", "Deny was pressed", ({ consent }) => consent({ form: { decision: "deny" } })],
  ["consent", "other_origin", "works only on", ({ consent }) => consent({ headers: { origin: "null" } })],
  ["token", "silence", "did not come for its token", ({ consent }) => consent()],
  [
    "token",
    "invalid_grant",
    "code_verifier",
    async ({ consent, exchange }) => exchange(await consent(), { code_verifier: "x" }),
  ],
  ["first-call", "silence", "no call arrived", ({ connect }) => connect()],
])("a sign-in that stops at %s with %s is shown once, with: %s", async (step, code, words, attempt) => {
  const facade = await startConsole();
  await attempt(facade);
  expect(await stopsOf(facade)).toMatchObject([{ step, code, isWaiting: code === "silence" }]);
  facade.advance(2 * MINUTE);
  expect((await facade.admin()).text).toMatch(new RegExp(`id="sign-ins".*${words}.*id="vaults"`, "s"));
  expect(await stopsOf(facade)).toMatchObject([{ isWaiting: false }]);
  facade.advance(7 * DAY);
  expect(await stopsOf(facade)).toEqual([]);
});

test("a sign-in that goes through leaves nothing, not even its mistyped secret", async () => {
  const facade = await startConsole();
  const { clientId } = await facade.consent({ form: { admin_secret: "typo" } });
  await facade.statusOf(await facade.connect({ clientId }));
  expect(await stopsOf(facade)).toEqual([]);
});

test("an approval that was never collected is still shown after a restart", async () => {
  const facade = await startConsole();
  await facade.consent();
  expect(await stopsOf(await restart(facade))).toMatchObject([{ step: "token", name: "Test", host: "localhost" }]);
});

test("a client's retries do not hide why its grant ended", async () => {
  const facade = await startConsole();
  const tokens = await facade.connect();
  await facade.refresh(tokens);
  facade.advance(11 * MINUTE);
  for (let tries = 0; tries < 3; tries++) await facade.refresh(tokens);
  expect(await stopsOf(facade)).toMatchObject([{ step: "refresh", count: 3, isOwners: true }]);
  expect((await facade.admin()).text).toContain("raise CHATGPT_FACADE_REFRESH_GRACE_SECONDS");
});

test("strangers fill a bounded list, and push out neither the owner's attempts nor a quieter network's", async () => {
  const facade = await startConsole();
  const { clientId, verifier, ...approval } = await facade.consent();
  await facade.exchange({ ...approval, clientId, verifier: "x" }, {}, from("203.0.113.1"));
  await facade.open(clientId, { code_challenge: undefined }, from("198.51.100.1"));
  await facade.open("quiet", {}, from("198.51.100.2"));
  for (let n = 0; n < 60; n++) await facade.open(`flood-${n}`, {}, from("203.0.113.1"));
  await facade.open("quiet", {}, from("198.51.100.2"));
  expect(await stopsOf(facade)).toContainEqual(expect.objectContaining({ code: "invalid_client", count: 2 }));
  for (let n = 0; n < 60; n++) await facade.open("flood", {}, from(`192.0.2.${n}`));
  const stops = await stopsOf(facade);
  expect([stops.length, stops[0], stops.at(-1)]).toMatchObject([21, { step: "token" }, { code: "invalid_request" }]);
});

test("a secret that was typed into the wrong field is not shown", async () => {
  const facade = await startConsole();
  await facade.open(ADMIN_SECRET, { state: ADMIN_SECRET });
  await facade.open(`https://app.example/client.json?key=${ADMIN_SECRET}`);
  await facade.consent({ form: { admin_secret: `${ADMIN_SECRET}x` } });
  const stops = await stopsOf(facade);
  expect([stops.length, JSON.stringify(stops).includes(ADMIN_SECRET)]).toEqual([3, false]);
});
