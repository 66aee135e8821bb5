import { readdirSync, statSync } from "node:fs";
import { connected } from "../../support/caller.js";
import { ON_DISK } from "../../support/stores.js";
import type { Files, TestVault } from "../../support/vault.js";

export const WITH_NOTES = { CHATGPT_FACADE_TOOLSETS: "core,notes" };

export const withNotes = (files: Files, env: Record<string, string> = {}) =>
  connected(files, { env: { ...WITH_NOTES, ...env } });

/** Every file's text, and `null` for each folder that holds nothing, except over the plugin, which removes none. */
export function tree(vault: TestVault): Record<string, string | null> {
  const paths = readdirSync(vault.root, { recursive: true, encoding: "utf8" }).map((path) =>
    path.replaceAll("\\", "/"),
  );
  return Object.fromEntries(
    paths.sort().flatMap((path): [string, string | null][] => {
      if (statSync(vault.at(path)).isFile()) return [[path, vault.read(path)]];
      return ON_DISK && readdirSync(vault.at(path)).length === 0 ? [[path, null]] : [];
    }),
  );
}

export const canvas = (...nodes: object[]) => JSON.stringify({ nodes, edges: [] }, null, "\t");
