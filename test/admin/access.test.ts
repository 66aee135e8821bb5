import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/base/durations.js";
import { ADMIN_SECRET } from "../support/facade.js";
import { from } from "../support/oauth-facade.js";
import { AS_OWNER, openSession, send, startConsole } from "./support.js";

const APP = "https://app.example/callback";

test("through a proxy or under another name, every route answers just as a missing one", async () => {
  const { origin, port } = await startConsole({ prefix: "/obsidian" });
  const session = await openSession(origin);
  const paths = ["/admin", "/obsidian/admin/", "/admin/sign-in", "/admin/writes/abcd/undo", "/audit/recent"];
  const ways = [from("203.0.113.7"), { "tailscale-funnel-request": "?1" }, { host: `rebound.example:${port}` }];
  for (const way of ways) {
    for (const body of [undefined, "{"]) {
      const headers = { ...way, ...AS_OWNER, cookie: session.cookie, "content-type": "application/json" };
      async function answerTo(url: string) {
        const reply = await send(url, headers, body);
        return { ...reply, headers: { ...reply.headers, date: "", "x-request-id": "" } };
      }
      const missing = await answerTo(`${origin}/missing`);
      for (const url of [...paths.map((path) => origin + path), session.url])
        expect(await answerTo(url)).toEqual(missing);
    }
  }
  expect((await send(`${origin}/obsidian/admin`, AS_OWNER)).status).toBe(200);
});

test("without the secret there is only the form, and an access token is no secret", async () => {
  const { origin, connectFrom } = await startConsole();
  const client = await connectFrom(APP, { name: "Marrow" });
  for (const headers of [{}, { authorization: `Bearer ${client.tokens.access_token}` }] as Record<string, string>[]) {
    const page = await send(`${origin}/admin`, headers);
    expect([page.status, page.text.includes('name="admin_secret"'), page.text.includes("Marrow")]).toEqual([
      401,
      true,
      false,
    ]);
    expect((await send(`${origin}/admin/clients/${client.id}/revoke`, headers, {})).status).toBe(401);
  }
  expect(await client.sees()).toHaveLength(3);
});

test("a session needs both its address and its cookie, and neither is logged", async () => {
  const { origin, logs } = await startConsole();
  const [{ url, cookie, headers }, other] = [await openSession(origin), await openSession(origin)];
  expect(headers["set-cookie"]).toContain(`${cookie}; Path=${headers.location}; HttpOnly; SameSite=Strict`);
  const replies = [send(url, { cookie }), send(url), send(other.url, { cookie }), send(`${origin}/admin`, { cookie })];
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 401, 401, 401]);
  for (const secret of [url.slice(-43), cookie.slice(-43), ADMIN_SECRET]) expect(logs()).not.toContain(secret);
});

test("a session ends on signing out, or after twelve hours", async () => {
  const { origin, advance } = await startConsole();
  const [left, kept] = [await openSession(origin), await openSession(origin)];
  const statuses = () => Promise.all([left, kept].map(async ({ url, cookie }) => (await send(url, { cookie })).status));
  await send(`${left.url}/sign-out`, { cookie: left.cookie }, {});
  advance(12 * HOUR - 1);
  expect(await statuses()).toEqual([401, 200]);
  advance(1);
  expect(await statuses()).toEqual([401, 401]);
});

test.each<Record<string, string>>([
  { origin: "http://127.0.0.1:9" },
  { origin: "null" },
  { "sec-fetch-site": "same-site" },
  { "sec-fetch-site": "cross-site" },
])("a page with %j can neither press a button nor use up the owner's tries", async (page) => {
  const { origin, connectFrom } = await startConsole();
  const client = await connectFrom(APP);
  const { url, cookie } = await openSession(origin);
  expect((await send(`${url}/clients/${client.id}/revoke`, { ...page, cookie }, {})).status).toBe(403);
  for (let n = 0; n < 10; n++) {
    await openSession(origin, "wrong", page);
    await send(`${origin}/audit/recent?admin_secret=wrong`, page);
  }
  expect([(await openSession(origin)).status, (await client.sees()).length]).toEqual([303, 3]);
});

test("wrong secrets pause sign-in, but not a session or a browser that has signed in before", async () => {
  const { origin, admin, advance } = await startConsole();
  const { url, cookie, browser } = await openSession(origin);
  for (let n = 0; n < 5; n++) {
    expect((await openSession(origin, "wrong")).status).toBe(401);
    expect((await send(`${origin}/audit/recent?admin_secret=wrong`)).status).toBe(401);
  }
  expect(await openSession(origin)).toMatchObject({ status: 429, headers: { "retry-after": "600" } });
  expect([(await admin()).status, (await send(url, { cookie })).status]).toEqual([429, 200]);
  expect((await openSession(origin, ADMIN_SECRET, { cookie: browser })).status).toBe(303);
  advance(10 * MINUTE);
  expect((await openSession(origin)).status).toBe(303);
});

test("guesses through a proxy or on the consent page do not count against the console", async () => {
  const { origin, consent } = await startConsole();
  for (let n = 0; n < 10; n++) {
    await openSession(origin, "wrong", from("203.0.113.7"));
    await consent({ form: { admin_secret: "wrong" } });
  }
  expect((await openSession(origin)).status).toBe(303);
});
