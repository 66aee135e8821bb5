import { describe, expect, test } from "vitest";
import { actions } from "../../src/actions/core/toolset.js";
import { connected, type Json, openUrl, readJson } from "../support/caller.js";
import { startFacade } from "../support/facade.js";
import { makeVault } from "../support/vault.js";

test.each(["/notes", "/chatgpt"])("every route answers under the prefix %s and without it", async (prefix) => {
  const { url, origin, token } = await connected({ "A.md": "a" }, { prefix });
  for (const base of [url, origin]) {
    for (const path of [
      "/health",
      "/openapi.json",
      "/.well-known/obsidian-chatgpt-manifest.json",
      "/open/default/A.md",
    ]) {
      expect((await fetch(base + path)).status, base + path).toBe(200);
    }
    const init = { method: "POST", headers: { authorization: `Bearer ${token}` } };
    expect((await fetch(`${base}/chatgpt/actions/latest_note`, init).then(readJson)).url).toEqual(openUrl(url, "A.md"));
  }
});

test("OpenAPI and the manifest describe each allowed action, and nothing of the vault", async () => {
  const { url } = await startFacade({ prefix: "/notes" });
  const openApi = await fetch(`${url}/openapi.json`).then(readJson);
  const manifest = await fetch(`${url}/.well-known/obsidian-chatgpt-manifest.json`).then(readJson);
  const names = actions.map(({ name }) => name);
  expect(openApi).toMatchObject({ openapi: "3.1.0", servers: [{ url }] });
  expect(Object.keys(openApi.paths)).toEqual(names.map((name) => `/chatgpt/actions/${name}`));
  expect(openApi.paths["/chatgpt/actions/fetch"].post).toMatchObject({
    "x-openai-isConsequential": false,
    requestBody: { content: { "application/json": { schema: { required: ["id"] } } } },
  });
  expect(manifest.actions.map((action: Json) => action.name)).toEqual(names);
  expect(JSON.stringify([openApi, manifest])).not.toContain("My Notes");
});

test("/open hands over to Obsidian, keeps text as text, and cannot tell whether a note exists", async () => {
  const { ok, vault } = await connected({ "B.md": "" });
  const base = (await ok("fetch", { id: "B" })).url.replace("/B.md", "");
  const open = () => fetch(`${base}/A/${encodeURIComponent('"><b>&é')}.md`);
  const missing = await open();
  const link = "obsidian://open?vault=My%20Notes&file=A%2F%22%3E%3Cb%3E%26%C3%A9.md";
  expect(missing.headers.get("refresh")).toBe(`0; url=${link}`);
  vault.write('A/"><b>&é.md', "walrus");
  const page = await missing.text();
  expect(page).toContain(`href="${link.replace("&", "&#38;")}"`);
  expect(await (await open()).text()).toBe(page);
});

const handOver = async (url: string) => (await fetch(url)).headers.get("refresh");

test("/open names no vault to someone who was given no link, whether or not they guess its id", async () => {
  const { url } = await startFacade();
  const pages = await Promise.all(
    ["default", "other"].map(async (id) => (await fetch(`${url}/open/${id}/A.md`)).text()),
  );
  expect([pages[0], await handOver(`${url}/open/default/A.md`)]).toEqual([
    pages[1],
    "0; url=obsidian://open?file=A.md",
  ]);
});

test("a link names its own vault, also after a restart with another admin secret, and only on this server", async () => {
  const OBSIDIAN_VAULTS = JSON.stringify([{ id: "work", name: "Job", path: makeVault({ "A.md": "" }).root }]);
  const { ok, stop, url, vault, stateDir } = await connected({ "A.md": "" }, { env: { OBSIDIAN_VAULTS } });
  const links = await Promise.all(["work:A", "default:A"].map(async (id) => (await ok("fetch", { id })).url));
  await stop();
  const env = { OBSIDIAN_VAULTS, CHATGPT_FACADE_ADMIN_SECRET: "another-secret-0123456789" };
  const opened = async (at: { url: string }) => Promise.all(links.map((link) => handOver(link.replace(url, at.url))));
  expect(await opened(await startFacade({ vault, stateDir, env }))).toEqual([
    "0; url=obsidian://open?vault=Job&file=A.md",
    "0; url=obsidian://open?vault=My%20Notes&file=A.md",
  ]);
  expect(await opened(await startFacade({ vault, env }))).toEqual(Array(2).fill("0; url=obsidian://open?file=A.md"));
});

test("the log is JSON with request ids, and holds no token, query or note text", async () => {
  const { post, url, token, logs } = await connected({ "Walrus.md": "" });
  const response = await post("/chatgpt/actions/append_note?walrus", { filePath: "Walrus", content: "walrus" });
  await Promise.all(["/open/default/Walrus.md", "/walrus?walrus", "/%zzwalrus"].map((path) => fetch(url + path)));
  const own = () =>
    logs()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((line) => line.reqId === response.headers.get("x-request-id"));
  await expect.poll(own).toMatchObject([
    { action: "append_note", outcome: "ok" },
    { route: "/chatgpt/actions/:action", status: 200 },
  ]);
  expect(logs()).not.toMatch(/walrus/i);
  expect(logs()).not.toContain(token);
});

describe("origins", () => {
  const env = { MCP_ALLOWED_ORIGINS: "https://app.example/, https://two.example" };
  const preflight = { "access-control-request-method": "POST", "access-control-request-headers": "authorization" };

  test.each(["https://app.example", "https://claude.ai", "http://localhost:6274"])("%s may call", async (origin) => {
    const { url } = await startFacade({ env, prefix: "/notes" });
    const asked = await fetch(`${url}/mcp`, { method: "OPTIONS", headers: { origin, ...preflight } });
    expect([asked.status, asked.headers.get("access-control-allow-origin")]).toEqual([204, origin]);
    const { status, headers } = await fetch(`${url}/mcp`, { method: "POST", headers: { origin } });
    expect([status, headers.get("access-control-allow-origin")]).toEqual([401, origin]);
    expect(headers.get("access-control-expose-headers")).toContain("www-authenticate");
    const audit = await fetch(`${url}/audit/recent`, { headers: { origin } });
    expect(audit.headers.get("access-control-allow-origin")).toBeNull();
  });

  test.each(["https://other.example", "null", "http://localhost.other.example"])("%s may not", async (origin) => {
    const { post, url } = await connected({}, { env });
    for (const path of ["/mcp", "/%6dcp", "/chatgpt/actions/latest_note", "/token", "/register"]) {
      const { status, headers } = await post(path, {}, { origin });
      expect([status, headers.get("access-control-allow-origin")], path).toEqual([403, null]);
    }
    const document = await fetch(`${url}/.well-known/oauth-protected-resource`, { headers: { origin } });
    expect(document.headers.get("access-control-allow-origin")).toBe("*");
  });
});
