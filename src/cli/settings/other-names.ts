import type { Variables } from "./sources.js";

const ITS_PLUGIN = { OBSIDIAN_BASE_URL: "https://127.0.0.1:27124", OBSIDIAN_VERIFY_SSL: "false" };
const ITS_PORT = { MCP_HTTP_PORT: "3000" };
const ITS_DISCOVERY = { VAULTGATE_VAULT_DISCOVERY: "on" };

/**
 * kObsidian's names for our settings. Where its defaults differ from ours, using one of its names brings them along.
 * The other predecessor's names are our own. Names that neither we nor this table know are ignored.
 */
export const OTHER_NAMES: Record<string, { own: string; defaults?: Variables }> = {
  OBSIDIAN_API_URL: { own: "OBSIDIAN_BASE_URL", defaults: ITS_PLUGIN },
  OBSIDIAN_REST_API_KEY: { own: "OBSIDIAN_API_KEY", defaults: ITS_PLUGIN },
  OBSIDIAN_API_VERIFY_TLS: { own: "OBSIDIAN_VERIFY_SSL" },
  KOBSIDIAN_HTTP_HOST: { own: "MCP_HTTP_HOST", defaults: ITS_PORT },
  KOBSIDIAN_HTTP_PORT: { own: "MCP_HTTP_PORT" },
  KOBSIDIAN_HTTP_BEARER_TOKEN: { own: "MCP_AUTH_KEY", defaults: ITS_PORT },
  KOBSIDIAN_ALLOWED_ORIGINS: { own: "MCP_ALLOWED_ORIGINS" },
  KOBSIDIAN_VAULT_DISCOVERY: { own: "VAULTGATE_VAULT_DISCOVERY" },
  KOBSIDIAN_VAULT_ALLOW: { own: "VAULTGATE_VAULT_ALLOW", defaults: ITS_DISCOVERY },
  KOBSIDIAN_VAULT_DENY: { own: "VAULTGATE_VAULT_DENY", defaults: ITS_DISCOVERY },
  KOBSIDIAN_OBSIDIAN_CONFIG: { own: "VAULTGATE_OBSIDIAN_CONFIG", defaults: ITS_DISCOVERY },
};

export function ownName(name: string): string {
  return OTHER_NAMES[name]?.own ?? name;
}

/** Where one source has both names for a setting, ours counts. */
export function underOwnNames(variables: Variables): Variables {
  const used = Object.entries(OTHER_NAMES).filter(([name, { own }]) => name in variables && !(own in variables));
  const renamed = used.map(([name, { own }]) => ({ [own]: variables[name] }));
  const defaults: Variables = Object.assign({}, ...used.map(([, { defaults }]) => defaults));
  // An address or certificate under our names was given with our default in mind, which is to verify.
  const isOurs =
    variables.OBSIDIAN_BASE_URL || variables.OBSIDIAN_CERT_PATH || variables.OBSIDIAN_VAULTS?.includes("baseUrl");
  if (isOurs) delete defaults.OBSIDIAN_VERIFY_SSL;
  return Object.assign(defaults, ...renamed, variables);
}

/** The name under which the owner gave a setting. */
export function givenName(own: string, variables: Variables): string {
  return own in variables ? own : (Object.keys(variables).find((name) => ownName(name) === own) ?? own);
}
