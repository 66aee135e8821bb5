import { expect, test } from "vitest";
import { MINUTE } from "../../src/base/durations.js";
import { createAllowance } from "../../src/oauth/allowance.js";
import { register } from "../support/oauth.js";
import { from, type OAuthFacade, startOAuth } from "../support/oauth-facade.js";

const GUESSER = from("198.51.100.1");

async function useUpTries(facade: OAuthFacade, headers: Record<string, string>) {
  for (let n = 0; n < 10; n++) {
    const { reply } = await facade.consent({ form: { admin_secret: `wrong ${n}` }, headers });
    expect(reply.status).toBe(403);
  }
}

test("after ten wrong secrets even the right one waits ten minutes", async () => {
  const facade = await startOAuth();
  await useUpTries(facade, GUESSER);
  const { reply } = await facade.consent({ headers: GUESSER });
  expect([reply.status, reply.headers.get("retry-after")]).toEqual([429, "600"]);
  expect(await reply.text()).toContain("Try again in 10 minutes");
  facade.advance(10 * MINUTE);
  expect((await facade.consent({ headers: GUESSER })).reply.status).toBe(303);
});

test("a guesser stops neither the owner elsewhere nor a connected client", async () => {
  const facade = await startOAuth();
  const connected = await facade.connect();
  await useUpTries(facade, GUESSER);
  expect((await facade.consent({ headers: from("203.0.113.7") })).reply.status).toBe(303);
  expect((await facade.consent()).reply.status).toBe(303);
  expect((await facade.refresh(connected, {}, GUESSER)).status).toBe(200);
});

test("a browser that approved before has its own tries on the guesser's network, and still needs the secret", async () => {
  const facade = await startOAuth();
  const [setCookie = ""] = (await facade.consent()).reply.headers.getSetCookie();
  expect(setCookie).toMatch(/; Path=\/authorize; HttpOnly; SameSite=Strict$/);
  const owner = { ...GUESSER, cookie: setCookie.split(";")[0] ?? "" };
  await useUpTries(facade, GUESSER);
  expect((await facade.consent({ headers: { ...GUESSER, cookie: "vaultgate_browser=x" } })).reply.status).toBe(429);
  expect((await facade.consent({ headers: owner, form: { admin_secret: "" } })).reply.status).toBe(403);
  expect((await facade.consent({ headers: owner })).reply.status).toBe(303);
});

test("denying is no way around the limit", async () => {
  const facade = await startOAuth();
  const redirect_uri = "https://app.example/callback";
  const { client_id: clientId } = await register(facade.url, { redirect_uris: [redirect_uri] });
  const deny = (form = {}) =>
    facade.consent({ clientId, query: { redirect_uri }, form: { decision: "deny", ...form }, headers: GUESSER });
  for (let n = 0; n < 10; n++) await deny({ admin_secret: `wrong ${n}` });
  expect((await deny()).outcome).toEqual({});
});

test("wrong secrets stay out of the page and the log", async () => {
  const facade = await startOAuth();
  const { reply } = await facade.consent({ form: { admin_secret: "nearly-the-secret" } });
  expect(facade.logs()).toContain("wrong admin secret");
  expect((await reply.text()) + facade.logs()).not.toContain("nearly-the-secret");
});

test("beyond 1,000 networks, the rest share one allowance until room is made", () => {
  let time = 0;
  const allowance = createAllowance(2, () => time);
  for (let n = 0; n < 1002; n++) allowance.spend(`network ${n}`);
  expect([allowance.waitFor("network 0"), allowance.waitFor("newcomer")]).toEqual([0, 10 * MINUTE]);
  time += 10 * MINUTE;
  expect(allowance.waitFor("newcomer")).toBe(0);
});
