import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseDocument } from "yaml";
import { makeUpNotes, makeUpTasks } from "./made-up.js";
import type { Options } from "./options.js";

/** Every server writes here, and finds the same two notes here when it starts. */
export const WORK_FOLDER = "Benchmark writes";
export const LOG_NOTE = `${WORK_FOLDER}/Log.md`;
export const LATEST_NOTE = `${WORK_FOLDER}/Newest.md`;

export type Vault = ReturnType<typeof buildVault>;

export function buildVault(root: string, options: Options) {
  for (let copy = 1; copy <= options.copies; copy++) {
    const folder = options.copies > 1 ? join(root, `Copy ${copy}`) : root;
    // Links are followed, or a write through one would reach the original.
    const how = { recursive: true, dereference: true, preserveTimestamps: true };
    if (options.vault) cpSync(options.vault, folder, { ...how, filter: (path) => basename(path) !== ".git" });
    else makeUpNotes(folder, options.notes);
  }
  const notes = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md") && !/(^|[/\\])\./.test(path))
    .sort();
  if (notes.length === 0) throw new Error("That folder has no notes.");
  makeUpTasks(join(root, "Added tasks"), options.tasks);
  return {
    root,
    notes,
    read: (path: string) => readFileSync(join(root, path), "utf8"),
    /** A stride, so that no note comes twice before all have come once. */
    noteFor: (n: number) => notes[((n + options.seed) * 7919) % notes.length] as string,
  };
}

export async function resetWorkFolder(vault: Vault): Promise<void> {
  rmSync(join(vault.root, WORK_FOLDER), { recursive: true, force: true });
  mkdirSync(join(vault.root, WORK_FOLDER));
  writeFileSync(join(vault.root, LOG_NOTE), "# Log\n");
  // Files written in one clock tick share a time.
  await sleep(20);
  writeFileSync(join(vault.root, LATEST_NOTE), `# Newest\n\n${"A line of an ordinary note.\n".repeat(60)}`);
}

/** For peers that fail on them: removes empty list items and invalid frontmatter, until `restore` is called. */
export function repairFrontmatter(vault: Vault): { count: number; restore(): void } {
  const originals = new Map<string, string>();
  for (const path of vault.notes) {
    const text = vault.read(path);
    const [block, yaml = ""] = /^---\r?\n(.*?)\n---/s.exec(text) ?? [];
    if (!block) continue;
    const repaired = parseDocument(yaml).errors.length > 0 ? "" : block.replace(/^ *- *\r?\n/gm, "");
    if (repaired === block) continue;
    originals.set(join(vault.root, path), text);
    writeFileSync(join(vault.root, path), repaired + text.slice(block.length));
  }
  return {
    count: originals.size,
    restore() {
      for (const [file, text] of originals) writeFileSync(file, text);
    },
  };
}
