import { expect, test } from "vitest";
import { parseSettings } from "../../src/cli/settings/schema.js";
import { requireVaults } from "../../src/cli/settings/vaults.js";
import { checkPlugin } from "../../src/vault/plugin/check.js";
import { connected } from "../support/caller.js";
import { selfSigned } from "../support/certificate.js";
import { startFacade } from "../support/facade.js";
import { standInPlugin } from "../support/plugin.js";
import { makeVault } from "../support/vault.js";

const PLUGIN_SETTINGS = ".obsidian/plugins/obsidian-local-rest-api/data.json";

async function problemOf(...args: Parameters<typeof checkPlugin>): Promise<string> {
  const check = await checkPlugin(...args);
  return check.ok ? "none" : check.problem;
}

test("the certificate is trusted from the vault or a named file, and no other is", async () => {
  const tls = selfSigned();
  const vault = makeVault({ [PLUGIN_SETTINGS]: JSON.stringify({ crypto: { cert: tls.cert } }), "A.md": "moss" });
  const certificates = makeVault({ "own.crt": tls.cert, "other.crt": selfSigned().cert, "bad.crt": "x" });
  const plugin = await standInPlugin(vault, { tls });
  const { connection } = plugin;
  expect(await problemOf(connection)).toContain("certificate is not trusted");
  expect(await problemOf({ ...connection, certPath: certificates.at("other.crt") })).toContain("is not trusted");
  for (const name of ["bad.crt", "gone.crt"]) {
    expect(await problemOf({ ...connection, certPath: certificates.at(name) })).toContain("cannot be read");
  }
  expect(plugin.requests).toEqual([]);
  expect(await checkPlugin(connection, vault.root)).toEqual({ ok: true, plugin: "5.1.0", obsidian: "1.13.8" });
  expect(
    await problemOf({ ...connection, baseUrl: connection.baseUrl.replace("127.0.0.1", "localhost") }, vault.root),
  ).toBe("none");
  expect(await problemOf({ ...connection, verifySsl: false })).toBe("none");
  const { found } = await connected({}, { vault, plugin, env: { OBSIDIAN_CERT_PATH: certificates.at("own.crt") } });
  expect(await found("moss")).toEqual(["A.md"]);
});

test("each fault is named", async () => {
  const tls = selfSigned(-1);
  const vault = makeVault({ [PLUGIN_SETTINGS]: JSON.stringify({ crypto: { cert: tls.cert } }) });
  const [plain, secure] = [await standInPlugin(vault), await standInPlugin(vault, { tls })];
  const { connection } = plain;
  expect(await problemOf({ ...connection, apiKey: "wrong" })).toContain("refused the API key");
  const other = makeVault({ [PLUGIN_SETTINGS]: '{"apiKey":"its own"}' });
  expect(await problemOf(connection, other.root)).toContain("not this vault's");
  expect(await problemOf(secure.connection, vault.root)).toContain("has expired");
  expect(await problemOf({ ...connection, baseUrl: connection.baseUrl.replace("http", "https") })).toContain(
    "not speak HTTPS",
  );
  expect(await problemOf({ ...connection, baseUrl: secure.connection.baseUrl.replace("https", "http") })).toContain(
    "start with https",
  );
  expect(await problemOf((await standInPlugin(vault, { version: "3.0.3" })).connection)).toContain("update it");
  plain.fail(/./, (_, response) => response.end("<html>"));
  expect(await problemOf(connection)).toContain("something unexpected (HTTP 200)");
  plain.fail(/./, "hang");
  expect(await problemOf({ ...connection, timeoutMs: 100 })).toContain("did not answer in time");
  await plain.quit();
  expect(await checkPlugin(connection)).toMatchObject({
    isAway: true,
    problem: expect.stringContaining("it is closed"),
  });
  expect(await problemOf(connection, vault.root)).toContain("HTTP port is off. Turn it on");
});

test("no redirect is followed", async () => {
  const [plugin, other] = [await standInPlugin(makeVault()), await standInPlugin(makeVault())];
  plugin.fail(/./, (_, response) => response.writeHead(307, { location: other.connection.baseUrl }).end());
  expect([await problemOf(plugin.connection), other.requests]).toEqual([expect.stringContaining("a redirect"), []]);
});

test("the facade needs Obsidian to start only for a vault with no folder, and never tells what is open", async () => {
  const vault = makeVault({ "A.md": "" });
  const plugin = await standInPlugin(vault);
  plugin.screen.active = "A.md";
  const [beside, behind] = [await connected({}, { vault, env: plugin.env }), await connected({}, { vault, plugin })];
  for (const { refused } of [beside, behind]) {
    expect(await refused("invalid_input", "fetch", { id: "@active" })).toContain("only the local server");
    await refused("invalid_input", "app_status");
  }
  await plugin.quit();
  await expect(startFacade({ vault, plugin })).rejects.toThrow(/it is closed.*CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK/);
  await startFacade({ vault, env: plugin.env });
});

test("the settings give each vault its folder, its plugin or both", () => {
  const vaultsOf = (variables: Record<string, string>) => requireVaults(parseSettings(variables), variables);
  const baseUrl = "https://obsidian.invalid:8443";
  const main = { OBSIDIAN_API_KEY: " Bearer k ", OBSIDIAN_BASE_URL: `${baseUrl}/` };
  const plugin = { apiKey: "k", baseUrl, verifySsl: true };
  expect(vaultsOf(main)).toMatchObject([{ id: "default", plugin }]);
  expect(vaultsOf({ ...main, OBSIDIAN_VAULT_PATH: "p" })).toMatchObject([{ path: expect.any(String), plugin }]);
  expect(vaultsOf({ ...main, OBSIDIAN_VAULT_WORK: "w" })).toMatchObject([{ id: "work", plugin }]);
  const listed = (...vaults: object[]) => vaultsOf({ ...main, OBSIDIAN_VAULTS: JSON.stringify(vaults) });
  expect(listed({ id: "a", apiKey: "j", verifySsl: false }, { id: "b", path: "b" })).toMatchObject([
    { plugin: { apiKey: "j", baseUrl, verifySsl: false } },
    { plugin: undefined },
  ]);
  expect(() => listed({ id: "a", apiKey: "j" }, { id: "b", apiKey: "j" })).toThrow("the same address and key");
  expect(() => listed({ id: "a", baseUrl })).toThrow("OBSIDIAN_VAULTS has to be");
  expect(() => vaultsOf({ OBSIDIAN_API_KEY: "a\nb" })).toThrow("OBSIDIAN_API_KEY has to be");
  expect(() => vaultsOf({ OBSIDIAN_BASE_URL: "https://me:pw@obsidian.invalid" })).toThrow(
    "OBSIDIAN_BASE_URL has to be",
  );
});
