import type { BrowserContextOptions } from "playwright-core";
import { expect, test } from "vitest";
import { DANGEROUS_WRITE, READ, WRITE } from "../../src/base/scopes.js";
import { useBrowser } from "../support/browser.js";
import { ADMIN_SECRET } from "../support/facade.js";
import { authorizationRequest, postFields, register } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";
import { serve } from "../support/proxy.js";

const newPage = useBrowser();
const STATE = "a b\n\"'><&é";

/** Opens the consent page for a client whose callback, like real ones, redirects on to a second site. */
async function openConsent({ name = "Test", prefix = "", browser = {} as BrowserContextOptions } = {}) {
  const facade = await startOAuth({ prefix });
  const app = await serve((_, reply) => reply.setHeader("content-type", "text/html").end("<h1>Connected</h1>"));
  const callbacks: { method?: string; referer?: string; outcome: Record<string, string> }[] = [];
  const callback = await serve(({ method, url = "", headers: { referer } }, reply) => {
    callbacks.push({ method, referer, outcome: Object.fromEntries(new URL(url, callback).searchParams) });
    reply.writeHead(302, { location: app }).end();
  });
  const { client_id } = await register(facade.url, { client_name: name, redirect_uris: [callback] });
  const request = authorizationRequest(facade.url, client_id, { redirect_uri: callback, state: STATE });
  const page = await newPage(browser);
  await page.goto(request.page);

  async function grantedScope() {
    await page.waitForURL(app);
    const code = callbacks[0]?.outcome.code;
    const fields = { grant_type: "authorization_code", client_id, code, code_verifier: request.verifier };
    return (await postFields(`${facade.url}/token`, fields)).scope;
  }
  const secret = page.getByLabel("admin secret");
  const click = (name: string) => page.getByRole("button", { name }).click();
  return { facade, page, app, callbacks, secret, click, grantedScope };
}

test.each(["", "/obsidian"])("under %j, Approve reaches the client by GET and follows its redirect", async (prefix) => {
  const { facade, callbacks, secret, click, grantedScope } = await openConsent({ prefix });
  await secret.fill(ADMIN_SECRET);
  await click("Approve");
  expect(await grantedScope()).toBe(`${READ} ${WRITE}`);
  const outcome = { code: expect.any(String), state: STATE, iss: facade.url };
  expect(callbacks).toEqual([{ method: "GET", referer: undefined, outcome }]);
});

test("a wrong secret keeps the owner's ticks, and Enter then approves", async () => {
  const { page, secret, click, grantedScope } = await openConsent();
  await page.getByLabel("Add to your notes").uncheck();
  await page.getByLabel("Replace or remove text").check();
  await secret.fill("wrong");
  await click("Approve");
  expect(await page.getByRole("alert").textContent()).toContain("That is not the admin secret");
  await secret.fill(ADMIN_SECRET);
  await secret.press("Enter");
  expect(await grantedScope()).toBe(`${READ} ${DANGEROUS_WRITE}`);
});

test("Deny needs no secret", async () => {
  const { page, app, callbacks, click } = await openConsent();
  await click("Deny");
  await page.waitForURL(app);
  expect(callbacks).toMatchObject([{ outcome: { error: "access_denied", state: STATE } }]);
});

test("markup in a client's name stays text, marked as unverified", async () => {
  const name = `</bdi><script>document.title="x"</script><img src=x>"'&amp;`;
  const { page } = await openConsent({ name });
  expect(await page.locator("dd").first().textContent()).toBe(`${name} Unverified name`);
  expect([await page.locator("script, img").count(), await page.title()]).toEqual([0, "Approve access · Vaultgate"]);
});

test.each([
  ["light", "rgb(244, 244, 247)"],
  ["dark", "rgb(20, 19, 24)"],
] as const)("in %s, the page is styled, loads nothing more and fits a small phone", async (colorScheme, background) => {
  const browser = { colorScheme, viewport: { width: 320, height: 568 }, isMobile: true };
  const { page } = await openConsent({ name: "W".repeat(80), browser });
  const facts = await page.evaluate(`[
    getComputedStyle(document.body).backgroundColor,
    document.documentElement.scrollWidth,
    performance.getEntriesByType("resource").length,
  ]`);
  expect(facts).toEqual([background, 320, 0]);
});

test("another site cannot frame the page", async () => {
  const { page } = await openConsent();
  const consentUrl = page.url();
  const site = await serve((_, reply) =>
    reply.setHeader("content-type", "text/html").end(`<iframe src="${consentUrl}"></iframe>`),
  );
  await page.goto(site);
  expect(await page.frameLocator("iframe").locator("[name=admin_secret]").count()).toBe(0);
});
