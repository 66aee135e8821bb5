import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { SetupError } from "../../src/base/errors.js";
import { facadeOrigin } from "../../src/cli/funnel/facade-address.js";
import { funnelOff, funnelOn } from "../../src/cli/funnel/funnel.js";
import { funnelStatus } from "../../src/cli/funnel/status.js";
import { MACOS_APP } from "../../src/cli/funnel/tailscale.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
import { vaultgate } from "../support/command.js";
import { KEY, NAME, serving, standInTailscale } from "../support/stand-ins.js";

const ROOT_URL = `https://${NAME}`;
const OTHER = { Proxy: "http://127.0.0.1:1" };

let folder: string;
let stateFile: string;
let env: Record<string, string>;
let setTailscale: (state: object) => void;
let server: Server;
let port: number;
let origin: string;
let metadata: string;
let told: string[];

beforeEach(async () => {
  ({ folder, stateFile, env, setTailscale } = standInTailscale());
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  server = createServer((request, response) => {
    response.end(request.url === "/.well-known/oauth-authorization-server" ? metadata : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  port = (server.address() as AddressInfo).port;
  origin = `http://127.0.0.1:${port}`;
  metadata = JSON.stringify({ issuer: ROOT_URL });
  told = [];
});

afterEach(() => {
  server.close();
  vi.unstubAllEnvs();
});

const config = () => JSON.parse(readFileSync(stateFile, "utf8")).config;
const on = (publicUrl?: string) => funnelOn({ host: "127.0.0.1", port, publicUrl }, (line) => told.push(line));
const off = () => funnelOff({ host: "127.0.0.1", port }, (line) => told.push(line));

function withPrefix(prefix: string): string {
  metadata = JSON.stringify({ issuer: ROOT_URL + prefix });
  return ROOT_URL + prefix;
}

/** Checks that the attempt fails in one line and changes nothing, and returns that line. */
async function refusal(attempt: () => Promise<void>): Promise<string> {
  const before = config();
  const error = await attempt().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).not.toContain("\n");
  expect(config()).toEqual(before);
  return error.message;
}

describe("funnel on", () => {
  it("publishes the facade at the root, and can be run again", async () => {
    await on(ROOT_URL);
    expect(told).toEqual([
      `Funnel is on: ${ROOT_URL} leads to ${origin}.`,
      `Paste this URL into ChatGPT or Claude: ${ROOT_URL}/mcp`,
    ]);
    await on(ROOT_URL);
    expect(config()).toEqual(serving({ "/": { Proxy: origin } }, "public"));
  });

  it("publishes a prefix and its discovery documents beside another public mount", async () => {
    setTailscale({ config: serving({ "/": OTHER }, "public") });
    await on(withPrefix("/obsidian"));
    const ours = [
      "/obsidian",
      "/.well-known/oauth-protected-resource/obsidian",
      "/.well-known/oauth-authorization-server/obsidian",
      "/.well-known/openid-configuration/obsidian",
    ].map((path) => [path, { Proxy: origin + path }]);
    expect(config()).toEqual(serving({ "/": OTHER, ...Object.fromEntries(ours) }, "public"));
    expect(told.at(-1)).toBe(`Paste this URL into ChatGPT or Claude: ${ROOT_URL}/obsidian/mcp`);
  });

  it("passes a prefix as text, decoded as Tailscale matches it", async () => {
    await on(withPrefix("/my%20notes;$HOME"));
    expect(config().Web[KEY].Handlers["/my notes;$HOME"]).toEqual({ Proxy: `${origin}/my%20notes;$HOME` });
  });

  it("publishes a facade that is not running yet, and says so", async () => {
    await once(server.close(), "close");
    await on(ROOT_URL);
    expect(config()).toEqual(serving({ "/": { Proxy: origin } }, "public"));
    expect(told[1]).toBe('Vaultgate is not running yet. Start it with "vaultgate serve".');
  });

  it("takes over the owner's own mount of the facade", async () => {
    setTailscale({ config: serving({ "/": { Proxy: `http://localhost:${port}/` } }, "tailnet") });
    await on(ROOT_URL);
    expect(config()).toEqual(serving({ "/": { Proxy: origin } }, "public"));
  });

  it("leaves a tailnet-only mount on another port private", async () => {
    const Web = { [`${NAME}:8443`]: { Handlers: { "/": OTHER } } };
    setTailscale({ config: { Web } });
    await on(ROOT_URL);
    expect(config().AllowFunnel).toEqual({ [KEY]: true });
    expect(config().Web).toMatchObject(Web);
  });

  it("shows the approval link while Tailscale waits for it", async () => {
    setTailscale({ approval: "waits" });
    await funnelOn({ host: "127.0.0.1", port, publicUrl: ROOT_URL }, (line) => {
      told.push(line);
      writeFileSync(`${stateFile}.approved`, "");
    });
    expect(told[0]).toBe("Your tailnet has to allow Funnel first. Open https://login.example/f/funnel");
    expect(config().AllowFunnel).toEqual({ [KEY]: true });
  });

  it("does not believe a success that changed nothing", async () => {
    setTailscale({ approval: "exits" });
    expect(await refusal(() => on(ROOT_URL))).toContain("did not turn Funnel on");
    expect(told).toEqual(["Your tailnet has to allow Funnel first. Open https://login.example/f/funnel"]);
  });

  it.each([
    [undefined, ROOT_URL],
    ["http://127.0.0.1:3020", ROOT_URL],
    [`${ROOT_URL}:8443`, ROOT_URL],
    ["https://desktop.example.ts.net/obsidian", `${ROOT_URL}/obsidian`],
  ])("gives the line for .env when the public URL is %s", async (publicUrl, wanted) => {
    expect((await refusal(() => on(publicUrl))).split(" ").at(-1)).toBe(`CHATGPT_FACADE_PUBLIC_URL=${wanted}`);
  });

  it.each([
    ["<h1>Another program</h1>", "does not answer as Vaultgate"],
    ["null", "does not answer as Vaultgate"],
    ['{"error":"not found"}', "does not answer as Vaultgate"],
    ['{"issuer":"http://127.0.0.1:3020"}', `Restart Vaultgate so that it uses ${ROOT_URL},`],
  ])("refuses a server that answers %s", async (answer, message) => {
    metadata = answer;
    expect(await refusal(() => on(ROOT_URL))).toContain(message);
  });

  it.each([OTHER, { Path: "/srv/photos" }, { Proxy: "unix:/run/app.sock" }])(
    "refuses to make the tailnet-only %j public",
    async (handler) => {
      setTailscale({ config: serving({ "/private": handler }, "tailnet") });
      expect(await refusal(() => on(ROOT_URL))).toContain("only your tailnet reaches now: /private.");
    },
  );

  it.each([
    ["", "/"],
    ["", "/mcp"],
    ["", "/.well-known/"],
    ["/obsidian", "/obsidian/"],
    ["/obsidian", "/obsidian/token"],
    ["/obsidian", "/.well-known/openid-configuration/obsidian"],
  ])("with the prefix '%s', neither replaces nor hides behind a mount at %s", async (prefix, path) => {
    setTailscale({ config: serving({ [path]: OTHER }, "public") });
    expect(await refusal(() => on(withPrefix(prefix)))).toContain(`already serves something else at ${path}.`);
  });

  it.each([
    [{ config: { Foreground: { session: { TCP: { 443: { HTTPS: true } } } } } }, "another terminal holds port 443"],
    [{ backend: "NeedsLogin" }, 'Tailscale is logged out. Run "tailscale up"'],
    [{ backend: "Stopped" }, "Tailscale is not connected (Stopped)"],
    [{ name: "" }, "Turn on MagicDNS"],
    [{ failure: "failed to connect to local tailscaled; it doesn't appear to be running" }, "Tailscale is not running"],
    [{ changeFailure: "sending serve config: Access denied: serve config denied" }, "sudo tailscale set --operator="],
    [{ changeFailure: "error: already serving TCP\n\nsee --help" }, "failed: error: already serving TCP see --help"],
    [{ output: "Not JSON" }, "Update Tailscale"],
  ])("explains %j", async (state, message) => {
    setTailscale(state);
    expect(await refusal(() => on(ROOT_URL))).toContain(message);
  });

  // With no stand-in, a Mac that has the app would run the real command.
  it.skipIf(existsSync(MACOS_APP))("says when Tailscale is not installed", async () => {
    rmSync(join(folder, "tailscale"));
    expect(await refusal(() => on(ROOT_URL))).toContain("Tailscale is not installed");
  });
});

describe("funnel off", () => {
  it.each(["", "/obsidian"])("removes what 'on' made for the prefix '%s', and nothing else", async (prefix) => {
    const before = serving({ "/blog": OTHER, "/m": { Text: "hello" } }, "public");
    setTailscale({ config: before });
    await on(withPrefix(prefix));
    await off();
    expect(config()).toEqual(before);
    expect(told.at(-1)).toBe(`Nothing at ${ROOT_URL} leads to ${origin} any more.`);
  });

  it("leaves another program's root mount alone", async () => {
    setTailscale({ config: serving({ "/": OTHER }, "public") });
    await off();
    expect(config()).toEqual(serving({ "/": OTHER }, "public"));
    expect(told).toEqual([`Nothing at ${ROOT_URL} leads to ${origin}.`]);
  });

  it("does not report success while a foreground Funnel may be serving the facade", async () => {
    setTailscale({ config: { Foreground: { session: { TCP: { 443: { HTTPS: true } } } } } });
    expect(await refusal(off)).toContain("another terminal holds port 443");
  });

  it("does not report success while another port publishes the facade", async () => {
    const key = `${NAME}:8443`;
    setTailscale({
      config: { Web: { [key]: { Handlers: { "/": { Proxy: origin } } } }, AllowFunnel: { [key]: true } },
    });
    expect(await refusal(off)).toBe(
      `${ROOT_URL}:8443/ still leads to Vaultgate. Remove it with "tailscale serve --https=8443 --set-path=/ off".`,
    );
  });
});

describe("funnel status", () => {
  const variables = (url: string) => ({ CHATGPT_FACADE_PORT: `${port}`, CHATGPT_FACADE_PUBLIC_URL: url });
  const status = (url = ROOT_URL, more = {}) => funnelStatus(parseSettings({ ...variables(url), ...more }));

  it("lists what is served, and fails unless the facade is public", async () => {
    const run = () => vaultgate(["funnel"], { ...env, ...variables(ROOT_URL) }).ended;
    const handlers = { "/": { Proxy: origin }, "/m": { Text: "hello" } };
    setTailscale({ config: serving(handlers, "public") });
    expect(await run()).toMatchObject({
      code: 0,
      stdout: `Funnel is on. Connect to ${ROOT_URL}/mcp\n  ${ROOT_URL}/   public  Vaultgate\n  ${ROOT_URL}/m  public  files or text\n`,
    });
    setTailscale({ config: serving(handlers, "tailnet") });
    expect(await run()).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^Funnel is off.*funnel on.*tailnet only/s),
    });
  });

  it("names the paths that do not reach the facade", async () => {
    setTailscale({ config: serving({ "/": { Proxy: origin }, "/mcp": OTHER }, "public") });
    expect((await status()).gap?.cause).toBe(`Funnel does not pass /mcp on to Vaultgate at ${origin}.`);
    setTailscale({ config: serving({ "/o": { Proxy: `${origin}/o` } }, "public") });
    expect((await status(`${ROOT_URL}/o`)).gap?.cause).toContain("pass /.well-known/oauth-protected-resource/o, ");
  });

  it("finds what must not be public on any port, in the foreground too, and nothing else", async () => {
    const [second, third] = [`${NAME}:8443`, `${NAME}:10000`];
    const proxies = {
      "/a": { Proxy: "http://localhost:3010/mcp" },
      "/b": { Proxy: "https+insecure://127.0.0.1:27124" },
    };
    const session = { Web: { [second]: { Handlers: { ...proxies, "/c": OTHER } } }, AllowFunnel: { [second]: true } };
    const raw = { TCP: { 10000: { TCPForward: `127.0.0.1:${port}` } }, AllowFunnel: { [third]: true } };
    setTailscale({ config: { ...serving(proxies, "tailnet"), ...raw, Foreground: { session } } });
    expect((await status()).dangers.map(({ fix }) => fix)).toEqual([
      "Run tailscale serve --tcp=10000 off",
      "Run tailscale serve --https=8443 --set-path=/a off",
      "Run tailscale serve --https=8443 --set-path=/b off",
    ]);
    expect((await status(ROOT_URL, { MCP_HTTP_PORT: "4000" })).dangers).toHaveLength(2);
  });
});

it.each([
  ["0.0.0.0", "http://127.0.0.1:3020"],
  ["::", "http://127.0.0.1:3020"],
  ["::1", "http://localhost:3020"],
  ["localhost", "http://localhost:3020"],
])("a facade listening on %s is reached at %s", (host, expected) => {
  expect(facadeOrigin({ host, port: 3020 })).toBe(expected);
});
