import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../base/shell-word.js";
import { closuresOf, SETTLE_ADVICE } from "../../owner/closures.js";
import { closedTo } from "../../owner/words.js";
import { checkPlugin } from "../../vault/plugin/check.js";
import { placeOf } from "../../vault/vaults.js";
import { auditPathOf, ceilingOf, storePathOf } from "../core.js";
import { type Loaded, loadSettings } from "../load-settings.js";
import { grantsIfAny, isDemo, servedVaults, withVaults } from "../owner/state.js";
import type { Problem } from "../problem.js";
import { serviceStatus } from "../service/service.js";
import { publicUrlOf } from "../settings/addresses.js";
import type { Settings } from "../settings/schema.js";
import { dotEnvFile } from "../settings/sources.js";
import { checkOutsideVaults, checkReachable, type NamedVault } from "../settings/vaults.js";
import { type Finding, problemOf } from "./checks.js";

const SECRET_LINE = /^[^#\n]*(_(SECRET|KEY|TOKEN)[ \t]*=[ \t]*[^\s#]|"apiKey")/im;

/** Below these, hosted clients have been seen to lose their connection. */
const LEAST_SECONDS = [
  ["CHATGPT_FACADE_REFRESH_GRACE_SECONDS", 120, "a client that renews its token twice at once loses its grant"],
  ["CHATGPT_FACADE_TOKEN_TTL_SECONDS", 600, "Claude, which renews a token five minutes early, does so all the time"],
  ["CHATGPT_FACADE_REFRESH_TOKEN_TTL_SECONDS", 86_400, "a client that is idle overnight has to be approved again"],
] as const;

export function checkSettings(): Finding & Loaded {
  const { settings, variables } = loadSettings();
  const warnings = LEAST_SECONDS.filter(([name, least]) => settings[name] < least).map(([name, least, effect]) => ({
    cause: `${name} is only ${settings[name]}, so ${effect}.`,
    fix: `Remove that setting, or make it at least ${least}.`,
  }));
  publicUrlOf(settings);
  const dotEnv = dotEnvFile();
  return { settings, variables, warnings, detail: dotEnv && `with ${dotEnv}` };
}

export function checkStateFolder({ settings }: Loaded): Finding {
  const folder = settings.VAULTGATE_STATE_DIR;
  if (!existsSync(folder)) return { isSkipped: true, detail: `${folder} is made at the first start` };
  // Windows has no modes, and keeps a user's data folder private.
  if (process.platform === "win32") return { detail: folder };
  const isShared = (path: string) => existsSync(path) && (statSync(path).mode & 0o077) !== 0;
  const shared = (path: string, mode: number): Problem[] =>
    isShared(path) ? [{ cause: `Other users can open ${path}.`, fix: `Run chmod ${mode} ${shellWord(path)}` }] : [];

  const elsewhere = [storePathOf(settings), auditPathOf(settings)].filter((file) => isShared(dirname(file)));
  const failures = [...shared(folder, 700), ...elsewhere.flatMap((file) => shared(file, 600)), ...foreignFiles(folder)];
  const dotEnv = dotEnvFile();
  const warnings = dotEnv && SECRET_LINE.test(readFileSync(dotEnv, "utf8")) ? shared(dotEnv, 600) : [];
  return { detail: folder, failures, warnings };
}

/** What one run under sudo leaves behind. */
function foreignFiles(folder: string): Problem[] {
  const ownerOf = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.uid;
  const foreign = readdirSync(folder).find((name) => ![ownerOf("."), undefined].includes(ownerOf(name)));
  if (foreign === undefined) return [];
  const fix = `Run sudo chown -R ${ownerOf(".")} ${shellWord(folder)}`;
  return [{ cause: `${join(folder, foreign)} belongs to another user than its folder does.`, fix }];
}

export async function checkVaults({ settings, variables }: Loaded): Promise<Finding & { vaults: NamedVault[] }> {
  const vaults = servedVaults(settings, variables);
  checkOutsideVaults("VAULTGATE_STATE_DIR", settings.VAULTGATE_STATE_DIR, vaults);
  const failures = vaults.flatMap((vault) => {
    try {
      checkReachable(vault);
      return [];
    } catch (error) {
      return [problemOf(error)];
    }
  });
  if (isDemo(settings, variables))
    return {
      vaults,
      warnings: [{ cause: "No vault is set, so the demo vault is served.", fix: "Run vaultgate setup." }],
    };
  if (failures.length === 0 && existsSync(join(settings.VAULTGATE_STATE_DIR, "history.db")))
    failures.push(...(await closedVaults(settings, variables).catch((error) => [problemOf(error)])));
  return { vaults, failures, detail: vaults.map(placeOf).join(", ") };
}

async function closedVaults(settings: Settings, variables: Loaded["variables"]): Promise<Problem[]> {
  // A database that cannot be opened is the server's check to report.
  const [ceiling, grants] = [ceilingOf(settings), await grantsIfAny(settings).catch(() => [])];
  return withVaults({ ...settings, VAULTGATE_VAULT_DISCOVERY: false }, variables, async ({ vaults }) => {
    await vaults.checkLimits(ceiling);
    return (await closuresOf({ vaults, ceiling }, grants)).map((closure) => ({
      cause: `${closure.reason} ${closedTo(closure.closedTo, grants)}`,
      fix: closure.canSettle ? `${SETTLE_ADVICE} To settle, run vaultgate vaults settle ${closure.vault}` : undefined,
    }));
  });
}

/** A vault that has a folder is served without its plugin. */
export async function checkPlugins(vaults: NamedVault[]): Promise<Finding> {
  const finding = { failures: [] as Problem[], warnings: [] as Problem[] };
  const versions: string[] = [];
  for (const { id, path, plugin } of vaults) {
    if (!plugin) continue;
    const found = await checkPlugin(plugin, path);
    if (found.ok) versions.push(`${found.plugin} at ${plugin.baseUrl}`);
    else finding[path ? "warnings" : "failures"].push({ cause: `${id}, at ${plugin.baseUrl}: ${found.problem}` });
  }
  const inUse = vaults.filter(({ plugin }) => plugin).length;
  return { ...finding, isSkipped: inUse === 0, detail: inUse === 0 ? "not in use" : versions.join(", ") || undefined };
}

export async function checkService(): Promise<Finding & { isInstalled: boolean }> {
  const status = await serviceStatus();
  if (!status) return { isInstalled: false, isSkipped: true, detail: "none; vaultgate service install adds one" };
  const warnings = status.cautions.map((cause) => ({ cause }));
  return { isInstalled: true, detail: `running, with its log in ${status.log}`, failures: status.problems, warnings };
}
