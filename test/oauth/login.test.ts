import { expect, onTestFinished, test, vi } from "vitest";
import { SetupError } from "../../src/base/errors.js";
import { DANGEROUS_WRITE, READ, WRITE } from "../../src/base/scopes.js";
import { type LoginOptions, login } from "../../src/cli/login.js";
import { startConsole } from "../admin/support.js";
import { vaultgate } from "../support/command.js";
import { ADMIN_SECRET, freePort, planFacade, startFacade } from "../support/facade.js";
import { type Fields, submitConsent } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";
import { serve } from "../support/proxy.js";

async function failureOf(pending: Promise<string>): Promise<string> {
  const error = await pending.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  return error.message;
}

const unaided = (url: string, options?: Partial<LoginOptions>) =>
  login({ url, owner: { localUrl: url.replace(/\/$/, ""), adminSecret: ADMIN_SECRET }, tell() {}, ...options });

/** Plays the owner, who opens the address that is printed. A stray request reaches the callback first. */
function inBrowser(url: string, form: Fields): Promise<string> {
  async function visit(page: string) {
    const callback = new URL((await submitConsent(page, form)).headers.get("location") ?? "");
    await fetch(`${callback.origin}/callback?code=stray&state=other`);
    await fetch(callback);
  }
  return login({ url, tell: (line) => void (line.startsWith("Open") && visit(line.slice(line.indexOf("http")))) });
}

test.each([
  [undefined, `${READ} ${WRITE}`],
  [[DANGEROUS_WRITE], `${READ} ${DANGEROUS_WRITE}`],
  [["read", "write"], `${READ} ${WRITE}`],
])("asking for %j gets %s, and says so", async (scopes, granted) => {
  const { url } = await startOAuth();
  const lines: string[] = [];
  await unaided(`${url}/`, { scopes, tell: (line) => lines.push(line) });
  expect(lines).toEqual([`Signed in with ${granted}, for 3600 seconds.`]);
});

test("a mistyped scope is refused, and makes no grant", async () => {
  const { url, rows } = await startOAuth();
  expect(await failureOf(unaided(url, { scopes: ["wirte"] }))).toContain('There is no scope "wirte"');
  expect(rows("SELECT id FROM grants")).toEqual([]);
});

test("without the secret, it waits for the owner's browser", async () => {
  const facade = await startOAuth();
  const access_token = await inBrowser(facade.url, { admin_secret: ADMIN_SECRET });
  expect(await facade.statusOf({ access_token })).toBe(200);
});

test("a denial is reported", async () => {
  const { url } = await startOAuth();
  expect(await failureOf(inBrowser(url, { decision: "deny" }))).toBe(
    `Cannot sign in at ${url}/: The owner denied the request.`,
  );
});

test("the wait for the owner has an end", async () => {
  const { url } = await startOAuth();
  onTestFinished(() => void vi.useRealTimers());
  function tell(): void {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    setImmediate(() => vi.advanceTimersByTime(5 * 60_000));
  }
  expect(await failureOf(login({ url, tell }))).toContain("nobody approved within 5 minutes");
});

test("a wrong secret is reported", async () => {
  const { url } = await startOAuth();
  expect(await failureOf(unaided(url, { owner: { localUrl: url, adminSecret: "wrong" } }))).toContain(
    "the admin secret is wrong",
  );
});

test("a facade that is not running is reported", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  expect(await failureOf(unaided(url))).toContain(
    "it cannot be reached (ECONNREFUSED). Start it with vaultgate serve.",
  );
  expect(await failureOf(unaided(url.replace("http:", "https:")))).toContain("Funnel or your proxy");
});

test("another kind of server is reported", async () => {
  const url = await serve((_, reply) => reply.writeHead(404).end());
  expect(await failureOf(unaided(url))).toContain("it does not answer as a Vaultgate facade does");
});

test("a facade with another public URL is reported with that URL", async () => {
  const { url, origin } = await startOAuth({ prefix: "/obsidian" });
  expect(await failureOf(unaided(origin))).toContain(`the facade's public URL is ${url}, so sign in there.`);
});

test.each(["nonsense", "ftp://127.0.0.1"])("the URL %s is refused", async (url) => {
  expect(await failureOf(unaided(url))).toContain("must be HTTPS or loopback");
});

test("the secret is not sent to another origin that the metadata names", async () => {
  let requests = 0;
  const elsewhere = await serve((_, reply) => reply.end(`${requests++}`));
  const url: string = await serve((_, reply) =>
    reply
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ issuer: url, authorization_endpoint: elsewhere })),
  );
  expect([await failureOf(unaided(url)), requests]).toEqual([expect.stringContaining("is on another site"), 0]);
});

test("the secret goes neither to another facade at the public URL, nor to another program on the local port", async () => {
  const [own, other] = [await startOAuth(), await startOAuth()];
  const methods: unknown[] = [];
  const program = await serve(({ method }, reply) => reply.end(`${methods.push(method)}`));
  for (const localUrl of [own.url, program, `http://127.0.0.1:${await freePort()}`]) {
    const owner = { localUrl, adminSecret: ADMIN_SECRET };
    expect(await failureOf(unaided(other.url, { owner }))).toContain("the admin secret was not sent");
  }
  expect([other.rows("SELECT id FROM grants"), own.rows("SELECT id FROM grants"), methods]).toEqual([[], [], ["GET"]]);
});

test("its grant is listed as connected only as long as its token works", async () => {
  const facade = await startConsole();
  await unaided(facade.url);
  const isListed = async () => (await facade.admin()).text.includes("vaultgate login");
  expect([await isListed(), facade.rows("SELECT * FROM refresh_tokens")]).toEqual([true, []]);
  facade.advance(3_600_000);
  expect(await isListed()).toBe(false);
});

test("the command sends no secret to a program that has the stopped facade's port, and plays its part", async () => {
  const { stateDir, stop } = await startFacade();
  await stop();
  let heard = "";
  const url: string = await serve(async (request, reply) => {
    heard += (await request.toArray()).join("");
    const endpoints = { authorization_endpoint: `${url}/authorize`, registration_endpoint: `${url}/register` };
    reply.writeHead(request.url === "/register" ? 201 : 200, { "content-type": "application/json" });
    reply.end(JSON.stringify({ issuer: url, ...endpoints, client_id: "a", client_name: "vaultgate login" }));
  });
  const { variables } = await planFacade({ stateDir, port: Number(new URL(url).port) });
  const { stderr } = await vaultgate(["login"], variables).ended;
  expect([heard.includes(ADMIN_SECRET), stderr]).toEqual([false, expect.stringContaining("secret was not sent")]);
});
