import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { publicUrlOf } from "../../src/cli/settings/addresses.js";
import { OTHER_NAMES } from "../../src/cli/settings/other-names.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
import { withSaved } from "../../src/cli/settings/sources.js";
import { namedVaults, requireVaults } from "../../src/cli/settings/vaults.js";

test("the defaults are read-only and on loopback", () => {
  const settings = parseSettings({});
  expect([settings.CHATGPT_FACADE_SCOPES, publicUrlOf(settings)]).toEqual([["obsidian:read"], "http://127.0.0.1:3020"]);
});

test.each([
  ["CHATGPT_FACADE_PUBLIC_URL", "HTTPS://Notes.Example.com:443/obsidian/", "https://notes.example.com/obsidian"],
  ["CHATGPT_FACADE_SCOPES", "Obsidian:Write , ", ["obsidian:read", "obsidian:write"]],
  ["OBSIDIAN_ENABLE_CACHE", "FALSE", false],
  ["MCP_LOG_LEVEL", "Warning", "warn"],
  ["MCP_LOG_LEVEL", "emerg", "error"],
  ["VAULTGATE_TOOLSETS", "Links wiki", ["core", "links", "wiki"]],
  ["CHATGPT_FACADE_TOOLSETS", "all", ["core", "notes", "links", "formats", "wiki"]],
  ["TZ", "america/denver", "America/Denver"],
])("%s=%s is understood", (name, value, expected) => {
  expect(parseSettings({ [name]: value })).toMatchObject({ [name]: expected });
});

test.each([
  ["CHATGPT_FACADE_PUBLIC_URL", "http://notes.example.com"],
  ["CHATGPT_FACADE_PUBLIC_URL", "notes.example.com"],
  ["CHATGPT_FACADE_PUBLIC_URL", "https://notes.example.com/mcp"],
  ["CHATGPT_FACADE_PUBLIC_URL", "https://notes.example.com/:any"],
  ["CHATGPT_FACADE_ADMIN_SECRET", "too-short"],
  ["CHATGPT_FACADE_SCOPES", "obsidian:admin"],
  ["CHATGPT_FACADE_TOKEN_TTL_SECONDS", "1h"],
  ["OBSIDIAN_VAULTS", "[{id: 1}]"],
  ["OBSIDIAN_VAULTS", '[{"id":"a:b","path":"x"}]'],
  ["VAULTGATE_HISTORY_DAYS", "1"],
  ["CHATGPT_FACADE_TOOLSETS", "core,app"],
  ["KOBSIDIAN_HTTP_PORT", "http"],
  ["MCP_LOG_LEVEL", "loud"],
  ["MCP_TRANSPORT_TYPE", "sse"],
  ["MCP_ALLOWED_HOSTS", "https://notes.internal"],
  ["MCP_ALLOWED_ORIGINS", "localhost:3000"],
  ["CHATGPT_ACTIONS_PATH", "/mcp"],
  ["CHATGPT_MANIFEST_PATH", "/:any"],
  ["TZ", "Mars/Olympus"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name} has to be \\w`));
});

test("vaults come from all three kinds of variable, and no id twice", () => {
  const ids = (variables: Record<string, string>) =>
    namedVaults(parseSettings(variables), variables).map(({ id }) => id);
  const variables = {
    OBSIDIAN_VAULT_WORK: "w",
    OBSIDIAN_VAULT_PATH: "p",
    OBSIDIAN_VAULTS: '[{"id":"home","path":"h"}]',
  };
  expect(ids(variables)).toEqual(["home", "default", "work"]);
  expect(() => ids({ ...variables, OBSIDIAN_VAULT_HOME: "h" })).toThrow(
    'OBSIDIAN_VAULT_HOME names a second vault "home"',
  );
});

test.each(["notes", "notes/Work"])("a vault at %s cannot be served beside one at notes", (path) => {
  const variables = { OBSIDIAN_VAULT_PATH: "notes", OBSIDIAN_VAULT_WORK: path };
  expect(() => requireVaults(parseSettings(variables), variables)).toThrow("is inside the vault");
});

test("kObsidian's names bring its defaults with them, and ours win over them", () => {
  const theirs = { OBSIDIAN_REST_API_KEY: "key", KOBSIDIAN_HTTP_BEARER_TOKEN: "token", KOBSIDIAN_VAULT_DENY: "Old, x" };
  expect(parseSettings(theirs)).toMatchObject({
    OBSIDIAN_API_KEY: "key",
    OBSIDIAN_BASE_URL: "https://127.0.0.1:27124",
    OBSIDIAN_VERIFY_SSL: false,
    MCP_AUTH_KEY: "token",
    MCP_HTTP_PORT: 3000,
    VAULTGATE_VAULT_DENY: ["Old", "x"],
    VAULTGATE_VAULT_DISCOVERY: true,
  });
  const said = { OBSIDIAN_API_VERIFY_TLS: "true", KOBSIDIAN_HTTP_PORT: "4000", KOBSIDIAN_VAULT_DISCOVERY: "off" };
  expect(parseSettings({ ...theirs, ...said })).toMatchObject({
    OBSIDIAN_VERIFY_SSL: true,
    MCP_HTTP_PORT: 4000,
    VAULTGATE_VAULT_DISCOVERY: false,
  });
  const mixed = parseSettings({ ...theirs, OBSIDIAN_BASE_URL: "https://mac.example:27124", MCP_AUTH_KEY: "ours" });
  expect([mixed.OBSIDIAN_VERIFY_SSL, mixed.MCP_AUTH_KEY, mixed.MCP_HTTP_PORT]).toEqual([true, "ours", undefined]);
});

test("every other name stands for a setting, and the manual lists it", () => {
  const manual = readFileSync(packagePath("docs/settings.md"), "utf8");
  const values: Record<string, string> = {
    URL: "http://a.example",
    ORIGINS: "http://a.example",
    TLS: "0",
    DISCOVERY: "0",
  };
  for (const [name, { own }] of Object.entries(OTHER_NAMES)) {
    const value = values[name.replace(/.*_/, "")] ?? (name.endsWith("PORT") ? "9" : "word");
    const under = (given: string) => (parseSettings({ [given]: value }) as Record<string, unknown>)[own];
    expect(under(name), name).toEqual(under(own));
    expect(under(name), name).not.toEqual(under("UNKNOWN"));
    expect(manual).toMatch(new RegExp(`\`${name}\` *\\| \`${own}\``));
  }
});

test("what only the predecessors needed changes nothing", () => {
  const names = ["MCP_HTTP_STATELESS", "MCP_SERVER_NAME", "LOGS_DIR", "MCP_AUTH_MODE", "KOBSIDIAN_PROTOCOL_VERSION"];
  expect(parseSettings(Object.fromEntries(names.map((name) => [name, "x"])))).toEqual(parseSettings({}));
});

test("saved settings may be any JSON value, and give way to the other sources under either name", () => {
  const saved = {
    OBSIDIAN_VAULTS: [{ id: "work", path: "w" }],
    VAULTGATE_HIDDEN_FOLDERS: ["A b", "C"],
    vaultgate_read_only: true,
    MCP_HTTP_PORT: 4000,
    TZ: null,
  };
  expect(parseSettings(withSaved({}, saved))).toMatchObject({
    OBSIDIAN_VAULTS: [{ id: "work" }],
    VAULTGATE_HIDDEN_FOLDERS: ["A b", "C"],
    VAULTGATE_READ_ONLY: true,
    MCP_HTTP_PORT: 4000,
  });
  const given = { OBSIDIAN_VAULT_PATH: "p", KOBSIDIAN_HTTP_PORT: "5000" };
  expect(parseSettings(withSaved(given, saved))).toMatchObject({
    OBSIDIAN_VAULTS: [],
    VAULTGATE_HIDDEN_FOLDERS: ["A b", "C"],
    MCP_HTTP_PORT: 5000,
  });
  expect(() => withSaved({}, { VAULTGATE_STATE_DIR: "elsewhere" })).toThrow("Move VAULTGATE_STATE_DIR");
});

test.each<Record<string, string>>([
  { OBSIDIAN_REST_API_KEY: "a", OBSIDIAN_CERT_PATH: "plugin.crt" },
  { OBSIDIAN_REST_API_KEY: "a", OBSIDIAN_VAULTS: '[{"id":"far","baseUrl":"https://mac.example","apiKey":"b"}]' },
  { OBSIDIAN_VERIFY_SSL: "false", OBSIDIAN_VAULTS: '[{"id":"far","apiKey":"b","certPath":"plugin.crt"}]' },
])("with %j, the certificate is checked", (variables) => {
  expect(namedVaults(parseSettings(variables), variables)[0]?.plugin?.verifySsl).toBe(true);
});
