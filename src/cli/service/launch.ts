import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { SetupError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import { ownName } from "../settings/other-names.js";
import { parseSettings } from "../settings/schema.js";
import { dotEnvFile, readVariables, type Variables } from "../settings/sources.js";
import { stateFolder } from "../settings/values.js";
import { namedVaults, requireVaults } from "../settings/vaults.js";
import { defaultLogFile } from "./log.js";
import type { Launch } from "./manager.js";

export const RUN_OPTIONS = { log: { type: "string" }, folder: { type: "string" } } as const;

/** Where the settings are, and the time zone. Any other value might be a secret, or would override later changes to the settings. */
const CARRIED = ["VAULTGATE_STATE_DIR", "VAULTGATE_DOTENV", "XDG_DATA_HOME", "NODE_EXTRA_CA_CERTS", "TZ"];
/** Settings that the facade does not use. */
const LOCAL_SERVER_ONLY =
  /^(MCP_(AUTH_KEY|HTTP_|TRANSPORT_|ALLOWED_HOSTS)|VAULTGATE_(TOOLSETS|READ_ONLY|VAULT_|OBSIDIAN_)|CHATGPT_(?!FACADE_))/;
/** Where npx, pnpm dlx, yarn dlx and bunx keep a package for a while. */
export const PACKAGE_CACHE = /\/(_npx|dlx|(dlx|bunx|xfs)-[^/]+)\//;
/** fnm makes such a link for each terminal. */
const PER_SHELL = /fnm_multishells/;

/** A service with the same settings as this command. Throws if it could not have them, or would not last. */
export function planLaunch({ ignoreEnvironment }: { ignoreEnvironment: boolean }): Launch {
  const entry = packagePath("dist/cli/main.js");
  if (PACKAGE_CACHE.test(entry)) {
    throw new SetupError(
      "This copy of Vaultgate is in the cache of npx or its like, which gets cleared. Install it with " +
        '"npm install --global", then run vaultgate service install.',
    );
  }
  const environment = carriedVariables();
  const theirs = variablesUnder(environment);
  const lost = ignoreEnvironment ? [] : differingSettings(readVariables(), theirs);
  if (lost.length > 0) {
    throw new SetupError(
      `The service would not see this terminal's ${lost.join(", ")}. Put each in .env or save it with ` +
        "vaultgate setup, or go without: vaultgate service install --ignore-environment.",
    );
  }
  requireVaults(parseSettings(theirs), theirs);

  const folder = dotEnvFile() ? ["--folder", process.cwd()] : [];
  const command = [lastingNode(), entry, "service", "run", "--log", defaultLogFile(), ...folder];
  const odd = [...command, ...Object.values(environment)].find((text) => /\p{Cc}/u.test(text));
  if (odd) throw new SetupError(`A service cannot use ${JSON.stringify(odd)}, which has a control character.`);
  return { command, environment };
}

/** The parts of a command that `planLaunch` made. */
export function partsOf([node = "", entry = "", ...args]: string[]) {
  const { values } = parseArgs({ args, options: RUN_OPTIONS, strict: false });
  const { log = defaultLogFile(), folder } = values as { log?: string; folder?: string };
  return { node, entry, log, folder };
}

function carriedVariables(): Variables {
  const carried = CARRIED.flatMap((name) => {
    const value = process.env[name]?.trim();
    return value ? [[name, name === "VAULTGATE_STATE_DIR" ? stateFolder.parse(value) : value]] : [];
  });
  return Object.fromEntries(carried);
}

/** What a process in this folder would read if this were its whole environment. */
function variablesUnder(environment: Variables): Variables {
  const own = process.env;
  process.env = environment;
  try {
    return readVariables();
  } finally {
    process.env = own;
  }
}

/** Goes by effect, so a variable that only repeats a saved value or a default is not among them. */
function differingSettings(ours: Variables, theirs: Variables): string[] {
  function effectOf(variables: Variables) {
    const settings = parseSettings(variables);
    return [settings, namedVaults(settings, variables)];
  }
  const effect = effectOf(ours);
  return Object.keys(ours).filter((name) => {
    if (ours[name] === theirs[name] || LOCAL_SERVER_ONLY.test(ownName(name))) return false;
    const { [name]: _, ...others } = ours;
    return !isDeepStrictEqual(effect, effectOf(theirs[name] ? { ...others, [name]: theirs[name] } : others));
  });
}

/** Node knows only its real path, which Homebrew and Nix change at each upgrade. A link on the PATH stays. */
export function lastingNode(): string {
  const links = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "node"));
  const isThisNode = (link: string) => existsSync(link) && realpathSync(link) === realpathSync(process.execPath);
  const isLasting = (link: string) => isAbsolute(link) && !PER_SHELL.test(link) && link !== process.execPath;
  return links.find((link) => isLasting(link) && isThisNode(link)) ?? process.execPath;
}
