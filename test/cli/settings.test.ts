import { expect, test } from "vitest";
import { publicUrlOf } from "../../src/cli/settings/addresses.js";
import { parseSettings } from "../../src/cli/settings/schema.js";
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
