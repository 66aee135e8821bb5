import { z } from "zod";
import { SetupError } from "../../base/errors.js";
import { USUAL_PATHS } from "../../base/routes.js";
import { READ, SCOPES } from "../../base/scopes.js";
import { FACADE_TOOLSETS, TOOLSETS, type Toolset } from "../../base/toolsets.js";
import { DEFAULT_RETENTION } from "../../vault/writes/retention.js";
import { givenName, underOwnNames } from "./other-names.js";
import type { Variables } from "./sources.js";
import {
  flag,
  folderList,
  hostName,
  listOf,
  origin,
  path,
  publicUrl,
  routePath,
  stateFolder,
  timeZone,
  wholeNumber,
} from "./values.js";
import { VAULT_SETTINGS } from "./vault-schema.js";
import { WIKI_SETTINGS } from "./wiki.js";

export const LOCAL_PORTS = [3010, 3011, 3012, 3013];

const TEN_YEARS = 10 * 365 * 24 * 60 * 60;
/** MCP names its levels after syslog's (RFC 5424), and the predecessor shortens some. */
const LOG_LEVELS = {
  debug: ["debug"],
  info: ["info", "notice"],
  warn: ["warn", "warning"],
  error: ["error", "crit", "critical", "alert", "emerg", "emergency"],
};

const seconds = (least: number, usual: number) =>
  wholeNumber(least, TEN_YEARS).default(usual).describe(`a number of seconds from ${least}, such as ${usual}`);
/** The others build on `core`, so it is always there. */
const toolsets = (allowed: readonly Toolset[], usual: readonly Toolset[]) =>
  listOf(
    z
      .string()
      .toLowerCase()
      .pipe(z.enum([...allowed, "all"])),
  )
    .transform((given) => allowed.filter((name) => name === "core" || given.includes(name) || given.includes("all")))
    .default([...usual])
    .describe(`all, or some of ${allowed.join(",")}`);
const host = z.ipv4().or(z.ipv6()).or(z.hostname()).default("127.0.0.1").describe("an address, such as 127.0.0.1");
const port = wholeNumber(1, 65_535);
const route = (usual: string) => routePath.default(usual).describe(`a path of its own, such as ${usual}`);
const FOLDERS = "folders from the top of the vault, separated by commas, such as Private,work:Clients/Old";

/** Each description finishes the sentence "NAME has to be …". */
const schema = z.object({
  ...VAULT_SETTINGS,
  ...WIKI_SETTINGS,
  OBSIDIAN_ENABLE_CACHE: flag(true),
  OBSIDIAN_CACHE_REFRESH_INTERVAL_MIN: z.coerce
    .number()
    .min(0.01)
    .max(10_080)
    .default(10)
    .describe("minutes, such as 10"),
  VAULTGATE_STATE_DIR: stateFolder,
  VAULTGATE_HIDDEN_FOLDERS: folderList.optional().describe(FOLDERS),
  VAULTGATE_WRITE_FOLDERS: folderList.optional().describe(FOLDERS),
  VAULTGATE_HISTORY_DAYS: wholeNumber(7, 3650).default(DEFAULT_RETENTION.days).describe("days from 7, such as 30"),
  VAULTGATE_HISTORY_MAX_MB: wholeNumber(1, 1e6)
    .default(DEFAULT_RETENTION.maxBytes / 2 ** 20)
    .describe("megabytes, such as 1024"),
  VAULTGATE_TOOLSETS: toolsets(TOOLSETS, TOOLSETS),
  VAULTGATE_READ_ONLY: flag(false),
  VAULTGATE_VAULT_DISCOVERY: z.stringbool().optional().describe("on or off"),
  VAULTGATE_VAULT_ALLOW: folderList.optional(),
  VAULTGATE_VAULT_DENY: folderList.optional(),
  VAULTGATE_OBSIDIAN_CONFIG: path.optional(),
  TZ: timeZone.optional().describe("a time zone, such as Europe/Berlin"),
  CHATGPT_FACADE_PUBLIC_URL: publicUrl
    .optional()
    .describe("an HTTPS URL (or HTTP on loopback) without /mcp or a query, such as https://notes.example.com/obsidian"),
  CHATGPT_FACADE_HOST: host,
  CHATGPT_FACADE_PORT: port.default(3020).describe("a port from 1 to 65535, such as 3020"),
  CHATGPT_FACADE_ADMIN_SECRET: z
    .string()
    .min(16)
    .optional()
    .describe("at least 16 characters, such as the output of `openssl rand -hex 24`, or unset to have one made"),
  CHATGPT_FACADE_SCOPES: listOf(z.string().toLowerCase().pipe(z.enum(SCOPES)))
    .transform((given) => SCOPES.filter((scope) => scope === READ || given.includes(scope)))
    .default([READ])
    .describe(`some or all of ${SCOPES.join(",")}`),
  CHATGPT_FACADE_TOOLSETS: toolsets(FACADE_TOOLSETS, ["core"]),
  CHATGPT_FACADE_TOKEN_TTL_SECONDS: seconds(1, 3600),
  CHATGPT_FACADE_REFRESH_TOKEN_TTL_SECONDS: seconds(1, 2_592_000),
  CHATGPT_FACADE_REFRESH_GRACE_SECONDS: seconds(0, 600),
  CHATGPT_FACADE_STORE_PATH: path.optional(),
  CHATGPT_FACADE_AUDIT_PATH: path.optional(),
  CHATGPT_FACADE_RATE_LIMIT: wholeNumber(0, 1e9)
    .default(1200)
    .describe("calls a minute, such as 1200, or 0 for no limit"),
  CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK: flag(false),
  MCP_TRANSPORT_TYPE: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["stdio", "http"]))
    .default("stdio")
    .describe("stdio or http"),
  MCP_HTTP_HOST: host,
  /** With none, the first free one of `LOCAL_PORTS`. */
  MCP_HTTP_PORT: port.optional().describe("a port from 1 to 65535, such as 3010"),
  MCP_AUTH_KEY: z.string().optional(),
  MCP_ALLOWED_HOSTS: listOf(hostName).default([]).describe("host names separated by commas, such as notes.internal"),
  CHATGPT_LAYER_ENABLED: flag(false),
  CHATGPT_ACTIONS_PATH: route(USUAL_PATHS.actions),
  CHATGPT_MANIFEST_PATH: route(USUAL_PATHS.manifest),
  MCP_ALLOWED_ORIGINS: listOf(origin)
    .default([])
    .describe("origins separated by commas, such as https://app.example.com"),
  MCP_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .transform((name) => Object.entries(LOG_LEVELS).find(([, names]) => names.includes(name))?.[0])
    .pipe(z.string())
    .default("info")
    .describe("debug, info, warning or error"),
});

export type Settings = z.output<typeof schema>;

/** The message never repeats the value, which may be a secret. */
export function parseSettings(variables: Variables): Settings {
  const parsed = schema.safeParse(underOwnNames(variables));
  if (parsed.success) return parsed.data;
  const name = parsed.error.issues[0]?.path[0] as keyof typeof schema.shape;
  throw new SetupError(`${givenName(name, variables)} has to be ${schema.shape[name].description}.`);
}
