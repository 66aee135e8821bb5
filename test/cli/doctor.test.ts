import { chmodSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Check } from "../../src/cli/doctor/checks.js";
import { doctor } from "../../src/cli/doctor/doctor.js";
import { vaultgate } from "../support/command.js";
import { ADMIN_SECRET, type FacadeOptions, freePort, planFacade, startFacade } from "../support/facade.js";
import { enter } from "../support/in-process.js";
import { signIn } from "../support/oauth.js";
import { serve, startProxy, type Tampering } from "../support/proxy.js";
import { NAME, serving, standInTailscale } from "../support/stand-ins.js";
import { temporaryFolder } from "../support/vault.js";

const SITE = "notes.example.com";
const TABLES = ["clients", "grants", "codes", "access_tokens", "refresh_tokens", "known_browsers"];
const dns = vi.hoisted(() => ({ address: "" }));
vi.mock("node:dns/promises", () => ({ lookup: async () => [{ address: dns.address }] }));

interface SetUp extends FacadeOptions {
  host?: string;
  tampering?: Tampering;
  mounts?(origin: string): Record<string, string>;
}

/** A facade behind a proxy, in a world where the public name leads to that proxy and no other name to anything. */
async function published({ host = SITE, prefix = "", tampering, mounts, ...options }: SetUp = {}) {
  const env = { CHATGPT_FACADE_PUBLIC_URL: `https://${host}${prefix}`, ...options.env };
  const plan = await planFacade({ files: { "Note.md": "Some notes.\n" }, ...options, env });
  const facade = await startFacade({ ...plan, env });
  const world = {
    publicOrigin: await startProxy(mounts?.(plan.origin) ?? { "": plan.origin }, tampering),
    overheard: "",
  };
  const agent = new Agent({
    // The proxy may be another by the next request.
    pipelining: 0,
    connect({ hostname, port }, done) {
      if (![host, "127.0.0.1"].includes(hostname)) return done(new Error(`${hostname} was dialled`), null);
      const socket = connect(+(hostname === host ? new URL(world.publicOrigin).port : port), "127.0.0.1");
      const write = socket.write.bind(socket);
      socket.write = (chunk: string, ...rest: []) => {
        if (hostname === host) world.overheard += Buffer.from(chunk).toString();
        return write(chunk, ...rest);
      };
      socket.once("connect", () => done(null, socket)).once("error", (error) => done(error, null));
    },
  });
  const [usual, home, tailscale] = [getGlobalDispatcher(), temporaryFolder(), standInTailscale()];
  // Quicker than the stand-in, where Tailscale has no part.
  if (host !== NAME) writeFileSync(join(tailscale.folder, "tailscale"), "#!/bin/sh\nexit 1\n");
  setGlobalDispatcher(agent);
  dns.address = "8.8.8.8";
  onTestFinished(() => {
    setGlobalDispatcher(usual);
    return agent.destroy();
  });

  function stored() {
    const db = new Sqlite(join(plan.stateDir, "oauth.db"), { readonly: true });
    const counts = TABLES.map((table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get());
    db.close();
    return counts;
  }

  /**
   * `changed` is what doctor is run with, and the server was not. Whatever is broken, it leaves nothing behind, and the
   * secret stays on this machine.
   */
  async function examine({ seconds = 10, interruption = new AbortController().signal, changed = {} } = {}) {
    const leave = enter(home, { ...plan.variables, ...tailscale.env, HOME: home, ...changed });
    const [before, checks] = [stored(), [] as Check[]];
    world.overheard = "";
    await doctor((check) => checks.push(check), { seconds, interruption }).finally(leave);
    expect([stored(), world.overheard.includes(ADMIN_SECRET)]).toEqual([before, false]);
    const told = (wanted: string) =>
      checks
        .filter(({ status }) => status === wanted)
        .map(({ name, problems }) => `${name}: ${problems.flatMap(({ cause, fix }) => [cause, fix]).join(" ")}`);
    return { checks, failed: told("failed"), warned: told("warning") };
  }
  return { ...facade, ...tailscale, home, world, examine };
}

const only = (pattern: RegExp) => [expect.stringMatching(pattern)];
const at = (path: string, { url }: IncomingMessage) => url?.split("?")[0] === path;
const answering = (
  when: (incoming: IncomingMessage) => unknown,
  status: number,
  headers = {},
  body = "",
): Tampering => ({
  request: (incoming, outgoing) => Boolean(when(incoming) && outgoing.writeHead(status, headers).end(body)),
});
const dropping = (pattern: RegExp, host?: string): Tampering => ({
  request({ headers }) {
    for (const name of Object.keys(headers)) if (pattern.test(name)) delete headers[name];
    if (host) headers.host = host;
  },
});
const adding = (headers: object): Tampering => ({ reply: (reply) => Object.assign(reply.headers, headers) });
const rewriting303 = (change: (reply: IncomingMessage) => unknown): Tampering => ({
  reply: (reply) => reply.statusCode === 303 && change(reply),
});
const metadataWith = (fields: object) =>
  answering((incoming) => at("/.well-known/oauth-authorization-server", incoming), 200, {}, JSON.stringify(fields));
const FORWARDING = /^(x-forwarded|tailscale)/;

describe.skipIf(process.platform === "win32")("doctor", () => {
  test("walks the whole way through Funnel, and leaves the owner's grants and the console as they were", async () => {
    const { examine, setTailscale, origin, url, world } = await published({ host: NAME });
    setTailscale({ config: serving({ "/": { Proxy: origin } }, "public") });
    const headers = { authorization: `Bearer ${(await signIn(url, ADMIN_SECRET)).access_token}` };
    const use = async () => (await fetch(`${url}/chatgpt/actions/list_notes`, { method: "POST", headers })).status;
    await use();
    const { checks } = await examine();
    expect(checks.filter(({ status }) => status !== "ok").map(({ name }) => name)).toEqual(["REST plugin", "Service"]);
    expect(checks.find(({ name }) => name === "Search")?.detail).toBe('"notes" has 1 result');
    for (const step of ["POST /register", "grant_type=refresh_token", "tools/list"])
      expect(world.overheard).toContain(step);
    const status = await fetch(`${origin}/admin/status`, { headers: { authorization: `Bearer ${ADMIN_SECRET}` } });
    expect([await use(), await status.json()]).toMatchObject([200, { stops: [] }]);
  });

  const PROXIES: [fault: string, Tampering, RegExp][] = [
    [
      "drops the challenge",
      { reply: ({ headers }) => delete headers["www-authenticate"] },
      /^Challenge.*WWW-Authenticate/,
    ],
    ["gives GET a bare 405", answering(({ method }) => method === "GET", 405), /^Challenge: GET .* 405/],
    [
      "gives an empty POST 415",
      answering(({ headers }) => headers["content-type"]?.includes("octet"), 415),
      /empty POST.* 415/,
    ],
    [
      "has a login page",
      answering(() => true, 302, { location: "https://sso.example/?x" }),
      /redirected to https:..sso.example..\s/,
    ],
    ["cannot reach the facade", answering(() => true, 502), /proxy cannot reach Vaultgate.* forwards to http:..127/],
    ["serves another site", answering(() => true, 200, {}, "<h1>Blog</h1>"), /gets 200, and not Vaultgate's/],
    ["answers without end", answering(() => true, 200, {}, "x".repeat(3e6)), /goes on and on/],
    ["serves an issuer with a slash", metadataWith({ issuer: `https://${SITE}/` }), /^Discovery.*differs in issuer/],
    ["serves metadata without S256", metadataWith({ issuer: `https://${SITE}` }), /^Discovery.*code_challenge_methods/],
    ["adds form-action", adding({ "content-security-policy": "form-action 'self'" }), /Approve does nothing/],
    ["sets no-referrer", adding({ "referrer-policy": "no-referrer" }), /^Consent page.*Referrer-Policy/],
    [
      "changes Origin",
      { request: ({ headers }) => headers.origin && Object.assign(headers, { origin: "http://x" }) },
      /changes the Origin/,
    ],
    [
      "keeps the POST in a redirect",
      rewriting303((reply) => Object.assign(reply, { statusCode: 307 })),
      /answered with 307/,
    ],
    [
      "rewrites redirects",
      rewriting303(({ headers }) => Object.assign(headers, { location: "/x" })),
      /proxy_redirect off/,
    ],
    [
      "blocks /token",
      answering((incoming) => at("/token", incoming), 403),
      /^Sign-in: POST .*token is refused with 403/,
    ],
    [
      "loses the answer to a registration",
      { reply: (reply) => reply.statusCode === 201 && Object.assign(reply, { statusCode: 504 }) },
      /^Sign-in.*register gets 504/,
    ],
    ["drops Authorization", dropping(/^authorization$/), /^Tool list.*pass the Authorization header/],
    ["drops the MCP headers", dropping(/^mcp-/), /^Tool list.*start with Mcp-/],
    [
      "makes requests look local",
      dropping(FORWARDING, "127.0.0.1"),
      /^Admin routes.*audit.recent is open.*X-Forwarded-For/,
    ],
    ["passes any Host on, and adds nothing", dropping(FORWARDING), /^Admin routes.*Host: localhost/],
  ];

  test("finds each way in which a proxy goes wrong", async () => {
    const { examine, world, origin } = await published();
    for (const [fault, tampering, expected] of PROXIES) {
      world.publicOrigin = await startProxy({ "": origin }, tampering);
      expect.soft((await examine()).failed, `a proxy that ${fault}`).toEqual(only(expected));
    }
  });

  test("under a prefix, names the discovery paths that have no mount", async () => {
    const { examine } = await published({ prefix: "/o", mounts: (origin) => ({ "/o": origin }) });
    const { failed, warned } = await examine();
    expect(failed).toEqual(only(/^Discovery.*get 404: .*\/.well-known\/oauth-authorization-server\/o,/));
    expect(warned).toEqual(only(/^Public URL: Claude .* at the root/));
  });

  test("finds someone else's Vaultgate at the public URL, and registers nothing there", async () => {
    const { examine, world, url } = await published();
    world.publicOrigin = (await startFacade({ env: { CHATGPT_FACADE_PUBLIC_URL: url } })).origin;
    expect((await examine()).failed).toContainEqual(expect.stringMatching(/^Consent page.*another Vaultgate/));
    expect(world.overheard).not.toContain("/register");
  });

  test("sends no secret to a program on the facade's port, though it claims to be the facade", async () => {
    const heard: string[] = [];
    const program = await serve(({ method, headers }, reply) => {
      heard.push(`${method} ${headers.authorization}`);
      reply.end(JSON.stringify({ issuer: `https://${SITE}` }));
    });
    const { examine } = await published();
    expect([(await examine({ changed: { CHATGPT_FACADE_PORT: new URL(program).port } })).failed, heard]).toEqual([
      only(/^Server.*another database/),
      ["GET undefined", "GET undefined"],
    ]);
  });

  test("gives up on a proxy that hangs, and cleans up after Ctrl-C", async () => {
    const stop = new AbortController();
    let onHang = () => {};
    function hang(incoming: IncomingMessage): boolean {
      if (at("/token", incoming)) onHang();
      return at("/token", incoming);
    }
    const { examine } = await published({ tampering: { request: hang } });
    expect((await examine({ seconds: 2 })).failed).toEqual(only(/^Sign-in.*token did not answer within 2 seconds/));
    onHang = () => stop.abort();
    expect((await examine({ interruption: stop.signal })).checks.at(-1)).toMatchObject({
      name: "Clean-up",
      status: "ok",
    });
  });

  test("does not trust a name that works only through MagicDNS, and finds the private server in Funnel", async () => {
    const { examine, setTailscale, origin } = await published({ host: NAME });
    setTailscale({ config: serving({ "/": { Proxy: origin } }, "tailnet") });
    expect((await examine()).failed).toEqual(only(/^Funnel: Funnel is off.*vaultgate funnel on/));
    setTailscale({ config: serving({ "/": { Proxy: origin }, "/x": { Proxy: "http://127.0.0.1:3010" } }, "public") });
    expect((await examine()).failed).toEqual(only(/private server.*tailscale serve --https=443 --set-path=\/x off/));
    const plugin = `http://127.0.0.1:${await freePort()}`;
    setTailscale({ config: serving({ "/": { Proxy: origin }, "/x": { Proxy: plugin } }, "public") });
    expect((await examine({ changed: { OBSIDIAN_BASE_URL: plugin } })).failed).toEqual(
      only(/REST plugin uses that port/),
    );
    setTailscale({ backend: "NeedsLogin" });
    dns.address = "100.101.102.103";
    expect(await examine()).toMatchObject({ failed: only(/tailscale up/), warned: only(/private address 100.101/) });
  });

  const CHANGES: [Record<string, string>, RegExp][] = [
    [{ CHATGPT_FACADE_TOOLSETS: "all" }, /^Server.*another CHATGPT_FACADE_TOOLSETS/],
    [{ CHATGPT_FACADE_PUBLIC_URL: "https://new.example.com" }, /^Server.*another public URL.*Restart/],
    [{ CHATGPT_FACADE_ADMIN_SECRET: "another-secret-0123456789" }, /^Server.*another admin secret/],
    [{ CHATGPT_FACADE_SCOPES: "obsidian:read" }, /^Server.*another CHATGPT_FACADE_SCOPES/],
    [{ VAULTGATE_HIDDEN_FOLDERS: "Private" }, /^Server.*another VAULTGATE_HIDDEN_FOLDERS/],
    [{ CHATGPT_FACADE_PORT: "x" }, /^Settings: CHATGPT_FACADE_PORT has to be/],
  ];

  test("finds each setting that is not what the server runs with", async () => {
    const { examine } = await published({ files: { "Private/Diary.md": "" } });
    for (const [changed, expected] of CHANGES) expect.soft((await examine({ changed })).failed).toEqual(only(expected));
  });

  test("warns of a short grace, a plugin that is away, and a sign-in that failed", async () => {
    const plugin = { OBSIDIAN_API_KEY: "key", OBSIDIAN_BASE_URL: `http://127.0.0.1:${await freePort()}` };
    const { examine, url } = await published();
    const changed = { ...plugin, CHATGPT_FACADE_REFRESH_GRACE_SECONDS: "0" };
    await fetch(`${url}/authorize?client_id=typed-by-hand`);
    const warned = [/^Settings.*GRACE_SECONDS is only 0/, /^REST plugin: default/, /^Other sign-ins.*not registered/];
    expect(await examine({ changed })).toMatchObject({ failed: [], warned: warned.flatMap(only) });
  });

  test("warns of any kind of secret in a .env that others can read", async () => {
    const { examine, home, stop } = await published();
    await stop();
    for (const line of ["MCP_AUTH_KEY=a", "KOBSIDIAN_HTTP_BEARER_TOKEN=a", 'OTHER=[{"apiKey":"a"}]']) {
      writeFileSync(join(home, ".env"), line);
      chmodSync(join(home, ".env"), 0o644);
      expect((await examine()).warned, line).toEqual(only(/^State folder.*chmod 600/));
    }
  });

  test("finds an open state folder, a hidden folder that moved, and a server that has stopped", async () => {
    const env = { VAULTGATE_HIDDEN_FOLDERS: "Private" };
    const { examine, stateDir, vault, stop } = await published({ env, files: { "Private/Diary.md": "" } });
    await stop();
    chmodSync(stateDir, 0o755);
    renameSync(vault.at("Private"), vault.at("Archive"));
    mkdirSync(vault.at("Private"));
    const expected = [
      /^State folder.*chmod 700 \//,
      /^Vaults.*vaults settle default/,
      /^Server: Nothing .*vaultgate serve/,
    ];
    expect((await examine()).failed).toEqual(expected.flatMap(only));
  });

  test("as a command, prints JSON and exits with its verdict, whatever the settings", async () => {
    const plan = await planFacade({});
    await startFacade(plan);
    const [env, home] = [{ ...plan.variables, ...standInTailscale().env }, temporaryFolder()];
    const sound = await vaultgate(["doctor", "--json"], env).ended;
    expect([sound.code, JSON.parse(sound.stdout).ok]).toEqual([0, true]);
    writeFileSync(join(home, ".env"), "MCP_LOG_LEVEL=loud\n");
    expect(await vaultgate(["doctor"], env, home).ended).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^FAIL +Settings +MCP_LOG_LEVEL has to be.*1 check failed/s),
    });
  });
});
