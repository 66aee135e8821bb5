#!/usr/bin/env node
import module from "node:module";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { errorCode, errorMessage, SetupError } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { visible } from "../owner/visible.js";
import { VaultError } from "../vault/errors.js";
import { OWNER_HELP } from "./owner/help.js";
import { publicUrlOf } from "./settings/addresses.js";
import { knownAdminSecret } from "./settings/admin-secret.js";
import { parseSettings, type Settings } from "./settings/schema.js";
import { readVariables, type Variables } from "./settings/sources.js";

const USAGE = `Usage: vaultgate <command>

  serve [--demo]    Run the facade. With --demo and no vault set, serve a copy of the demo vault.
  mcp [--http]      Serve programs on this computer: over stdio, or over HTTP behind MCP_AUTH_KEY.
  login             Sign in to the facade and print an access token, for curl.
    --url <url>       Another facade than the one in the settings; you approve it in a browser.
    --scope <list>    The scopes to ask for, separated by commas. Default: read and write.
    --browser         Approve in a browser even though the admin secret is at hand.
  funnel on|off     Publish the facade through Tailscale Funnel, or withdraw it.

  grants            List connected clients, limit them to vaults and folders, or revoke them.
  audit [<id>]      List the latest writes, or show what one changed.
  undo <id>         Take a write back.
  vaults            Show whether the vaults are open, or settle a closed one.
  secret            Show or rotate the admin secret.
These five take --json, and have a --help of their own.

Settings come from the environment, then from .env in this folder.`;

type Command = (args: string[], settings: Settings, variables: Variables) => Promise<void>;

/** Each command loads only what it needs. */
const COMMANDS: Record<string, Command> = {
  async serve(args, settings, variables) {
    const { values } = parseArgs({ args, options: { demo: { type: "boolean", default: false } } });
    await (await import("./serve.js")).serve(settings, variables, values);
  },

  mcp: async (...given) => (await import("./mcp.js")).run(...given),

  async login(args, settings) {
    const options = { url: { type: "string" }, scope: { type: "string" }, browser: { type: "boolean" } } as const;
    const { values } = parseArgs({ args, options });
    const own = publicUrlOf(settings);
    const url = values.url?.replace(/(\/mcp)?\/*$/, "") ?? own;
    // This machine's secret goes to this machine's facade only.
    const adminSecret = url === own && !values.browser ? knownAdminSecret(settings) : undefined;
    const { login } = await import("./login.js");
    console.log(
      await login({ url, scopes: values.scope?.match(/[^\s,]+/g) ?? undefined, adminSecret, tell: console.error }),
    );
  },

  async funnel(args, settings) {
    const [state, extra] = parseArgs({ args, allowPositionals: true }).positionals;
    if ((state !== "on" && state !== "off") || extra) throw new SetupError("Use vaultgate funnel on, or funnel off.");
    const { funnelOn, funnelOff } = await import("./funnel/funnel.js");
    const { CHATGPT_FACADE_HOST: host, CHATGPT_FACADE_PORT: port, CHATGPT_FACADE_PUBLIC_URL: publicUrl } = settings;
    await (state === "on" ? funnelOn : funnelOff)({ host, port, publicUrl }, console.log);
  },

  grants: async (...given) => (await import("./owner/grants.js")).run(...given),
  audit: async (...given) => (await import("./owner/audit.js")).run(...given),
  undo: async (...given) => (await import("./owner/undo.js")).run(...given),
  vaults: async (...given) => (await import("./owner/vaults.js")).run(...given),
  secret: async (args, settings) => (await import("./owner/secret.js")).run(args, settings),
};

async function main(argv: string[]): Promise<void> {
  const [name = "help", ...args] = argv;
  if (name === "--version") return console.log(VERSION);
  if (name === "help" || argv.includes("--help") || argv.includes("-h"))
    return console.log(OWNER_HELP.get(name === "help" ? (args[0] ?? "") : name) ?? USAGE);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new SetupError(`There is no command "${name}". Run vaultgate --help.`);
  const variables = readVariables();
  const settings = parseSettings(variables);
  if (settings.TZ) process.env.TZ = settings.TZ;
  await command(args, settings, variables);
}

// Such as `vaultgate audit | head`.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

// A server idles most of the time. V8's defaults would let garbage take about 70 MB more before collecting it.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--heap-growing-percent=30");
// From Node 22 on, this saves compiling the libraries at each start.
(module as { enableCompileCache?(): void }).enableCompileCache?.();

main(process.argv.slice(2)).catch((error) => {
  // System errors and bad flags are the owner's to fix as well; only a defect deserves a stack.
  const isRefusal = error instanceof SetupError || error instanceof VaultError;
  const isOwnersToFix = isRefusal || /^(ERR_PARSE_ARGS|SQLITE_|E[A-Z]+$)/.test(errorCode(error) ?? "");
  // A message may quote a note's path.
  console.error(isOwnersToFix ? `vaultgate: ${errorMessage(error).split("\n").map(visible).join("\n")}` : error);
  process.exitCode = 1;
});
