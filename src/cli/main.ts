#!/usr/bin/env node
import module from "node:module";
import { setFlagsFromString } from "node:v8";
import { errorCode, errorMessage, SetupError } from "../base/errors.js";
import { VERSION } from "../base/package.js";
import { visible } from "../owner/visible.js";
import { VaultError } from "../vault/errors.js";
import { helpFor } from "./help.js";
import type { Settings } from "./settings/schema.js";
import type { Variables } from "./settings/sources.js";

type Command = (args: string[]) => Promise<void>;
type Loader<Run> = () => Promise<{ run: Run }>;

/** For a command that has to run even when the settings are invalid. */
const plain =
  (load: Loader<Command>): Command =>
  async (args) =>
    (await load()).run(args);

const withSettings =
  (load: Loader<(args: string[], settings: Settings, variables: Variables) => Promise<void>>): Command =>
  async (args) => {
    const { settings, variables } = (await import("./load-settings.js")).loadSettings();
    await (await load()).run(args, settings, variables);
  };

/** Each command loads only what it needs. */
const COMMANDS: Record<string, Command> = {
  setup: plain(() => import("./setup/command.js")),
  doctor: plain(() => import("./doctor/command.js")),
  service: plain(() => import("./service/command.js")),
  serve: withSettings(() => import("./serve.js")),
  mcp: withSettings(() => import("./mcp.js")),
  login: withSettings(() => import("./login.js")),
  funnel: withSettings(() => import("./funnel/command.js")),
  grants: withSettings(() => import("./owner/grants.js")),
  audit: withSettings(() => import("./owner/audit.js")),
  undo: withSettings(() => import("./owner/undo.js")),
  vaults: withSettings(() => import("./owner/vaults.js")),
  secret: withSettings(() => import("./owner/secret.js")),
};

async function main(argv: string[]): Promise<void> {
  const [name = "help", ...args] = argv;
  if (name === "--version") return console.log(VERSION);
  if (name === "help" || argv.includes("--help") || argv.includes("-h"))
    return console.log(helpFor(name === "help" ? args[0] : name));
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new SetupError(`There is no command "${name}". Run vaultgate --help.`);
  await command(args);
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
