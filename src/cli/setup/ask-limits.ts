import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SetupError } from "../../base/errors.js";
import { DANGEROUS_WRITE, READ, SCOPE_WORDS, type Scope, WRITE } from "../../base/scopes.js";
import { isSameVault, parseFolderRule } from "../../vault/rules/folder-rules.js";
import { openVaults } from "../../vault/vaults.js";
import { folderList } from "../settings/values.js";
import type { NamedVault } from "../settings/vaults.js";
import { type Dialogue, isNone } from "./dialogue.js";
import type { Earlier } from "./earlier.js";

const MAX_SHOWN_FOLDERS = 40;
const LEVELS = new Map<string, Scope[]>([
  ["read", [READ]],
  ["add", [READ, WRITE]],
  ["edit", [READ, WRITE, DANGEROUS_WRITE]],
]);

/** Scopes that were set by hand may be none of the levels. */
export function levelOf(scopes: Scope[]): string {
  return [...LEVELS].find(([, level]) => `${level}` === `${scopes}`)?.[0] ?? `${scopes}`;
}

export function askAccess({ ask }: Dialogue, { settings }: Earlier, given?: string): Promise<Scope[]> {
  const before = settings.CHATGPT_FACADE_SCOPES;
  const usual = levelOf(before);
  return ask({
    flag: "--access",
    given: given === undefined ? undefined : [given],
    intro: [
      "ChatGPT and Claude get at most this much. Each level includes those above it.",
      "  read  Search and read notes and tasks.",
      `  add   ${SCOPE_WORDS[WRITE].detail}`,
      `  edit  ${SCOPE_WORDS[DANGEROUS_WRITE].detail}`,
    ],
    prompt: "How much may they do?",
    usual,
    read([level = ""]) {
      const scopes = level === usual ? before : LEVELS.get(level.toLowerCase());
      if (scopes) return scopes;
      throw new SetupError("Answer read, add or edit.");
    },
  });
}

export function askHidden({ ask }: Dialogue, earlier: Earlier, vaults: NamedVault[], given?: string[]) {
  const withdrawn = earlier.vaults.filter(({ id }) => !vaults.some((vault) => vault.id === id));
  const before = (earlier.settings.VAULTGATE_HIDDEN_FOLDERS ?? [])
    .filter((rule) => !withdrawn.some(({ id }) => isSameVault(id, parseFolderRule(rule).vault ?? "")))
    .map((rule) => (isNone([rule]) ? `/${rule}` : rule));
  return ask({
    flag: "--hide",
    given,
    intro: [
      ...vaults.flatMap(({ id, path }) =>
        path ? [`Folders${vaults.length > 1 ? ` in ${id}` : ""}: ${foldersIn(path)}`] : [],
      ),
      ...(vaults.length > 1 ? [`A folder is hidden in every vault, unless written as ${vaults[0]?.id}:Folder.`] : []),
    ],
    prompt: "Which folders should no client see?",
    hint: "Separate them with commas, or say none.",
    // A file that cannot be read may have hidden something.
    usual: before.join(", ") || (earlier.isUnreadable ? undefined : "none"),
    async read(items) {
      const hidden = isNone(items) ? [] : folderList.parse(items.join(","));
      if (hidden.length > 0) await checkHidden(vaults, hidden);
      return hidden;
    },
  });
}

function foldersIn(root: string): string {
  const folders = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => name);
  const shown = folders.slice(0, MAX_SHOWN_FOLDERS).join(", ") || "none";
  return folders.length > MAX_SHOWN_FOLDERS ? `${shown}, and ${folders.length - MAX_SHOWN_FOLDERS} more` : shown;
}

/** The check that a server makes at its start. It has state of its own, since nothing is saved yet. */
async function checkHidden(vaults: NamedVault[], hidden: string[]): Promise<void> {
  const stateDir = mkdtempSync(join(tmpdir(), "vaultgate-setup-"));
  try {
    const opened = await openVaults({ vaults, stateDir, lazyIndex: true });
    await opened.checkLimits({ hidden }).finally(opened.close);
  } finally {
    rmSync(stateDir, { recursive: true, force: true });
  }
}
