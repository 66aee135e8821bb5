import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { SetupError } from "../../base/errors.js";
import { isSameVault } from "../../vault/rules/folder-rules.js";
import { placeOf } from "../../vault/vaults.js";
import { table, tell } from "../owner/output.js";
import { discoverVaults } from "../settings/discovery.js";
import { isInside, isSamePlace } from "../settings/places.js";
import { idFor } from "../settings/registry.js";
import { path as pathValue } from "../settings/values.js";
import { checkOutsideVaults, checkReachable, type NamedVault } from "../settings/vaults.js";
import type { Dialogue } from "./dialogue.js";
import type { Earlier } from "./earlier.js";

const nameOf = ({ id, name, path }: NamedVault) => name ?? basename(path ?? id);

/** A vault that was shared before keeps its id, which grants and folder rules refer to. */
export async function askVaults({ ask, mayAsk }: Dialogue, earlier: Earlier, given?: string[]): Promise<NamedVault[]> {
  const { settings, vaults: shared } = earlier;
  const found = settings.VAULTGATE_VAULT_DISCOVERY === false ? [] : discoverVaults(settings, shared, tell);
  const offered = [...shared, ...found];
  const rows = offered.map((vault, at) => [`  ${at + 1}`, nameOf(vault), placeOf(vault)]);
  const chosen = await ask({
    flag: "--vault",
    given,
    intro: offered.length > 0 ? ["Your vaults:", ...table(rows)] : ["Obsidian lists no vault on this computer."],
    prompt: "Which vaults do you want to share?",
    hint: offered.length > 0 ? "Give numbers, or a folder." : "Give a folder.",
    // A vault is shared for the first time only by someone who has seen its name.
    usual: shared.map((_vault, at) => at + 1).join(", ") || (mayAsk && found.length === 1 ? "1" : undefined),
    split(line) {
      if (existsSync(typedPath(line))) return [line];
      return line.split(/^[\d\s,]+$/.test(line) ? /[\s,]+/ : ",").flatMap((item) => item.trim() || []);
    },
    read(items) {
      const vaults: NamedVault[] = [];
      // The numbers change with Obsidian's list, so a script must not rely on them.
      for (const item of items)
        vaults.push((!given && offered[Number(item) - 1]) || vaultFor(item, [...offered, ...vaults]));
      return checked([...new Set(vaults)], settings.VAULTGATE_STATE_DIR);
    },
  });
  for (const { path } of chosen) {
    if (path && !existsSync(join(path, ".obsidian")))
      tell(`${path} has no .obsidian folder. Is it the top of a vault?`);
  }
  return chosen;
}

function vaultFor(item: string, known: NamedVault[]): NamedVault {
  if (item.trim() === "") throw new SetupError("Give a vault's folder or name.");
  const byName = known.filter((vault) => isSameVault(nameOf(vault), item));
  if (byName.length > 1) {
    throw new SetupError(`Several vaults are called ${item}. Give its folder: ${byName.map(placeOf).join(" or ")}.`);
  }
  const path = typedPath(item);
  const vault =
    byName[0] ??
    known.find(({ id }) => isSameVault(id, item)) ??
    known.find((each) => each.path && isSamePlace(each.path, path));
  if (!vault && !/[/\\]/.test(item) && !existsSync(path))
    throw new SetupError(`There is no vault or folder "${item}".`);
  return vault ?? { id: idFor(path, ["default", ...known.map(({ id }) => id)]), path, setting: "OBSIDIAN_VAULTS" };
}

/** A folder that is dragged into a terminal arrives in quotes, or with backslashes before its spaces. */
function typedPath(text: string): string {
  const path = pathValue.parse(text.replace(/^(["'])(.+)\1$/, "$2"));
  return existsSync(path) || process.platform === "win32" ? path : path.replace(/\\(.)/g, "$1");
}

function checked(vaults: NamedVault[], stateDir: string): NamedVault[] {
  if (vaults.length === 0) throw new SetupError("Give at least one vault.");
  for (const vault of vaults) {
    checkReachable({ ...vault, setting: "the path" });
    const { path } = vault;
    const outer = vaults.find((other) => other !== vault && path && other.path && isInside(path, other.path));
    if (outer) throw new SetupError(`${path} is inside ${outer.path}. Share one of the two.`);
  }
  checkOutsideVaults("VAULTGATE_STATE_DIR", stateDir, vaults);
  return vaults;
}
