import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { errorCode } from "../../base/errors.js";
import { sha256 } from "../../base/secrets.js";
import { foldName } from "../../vault/paths.js";
import { json } from "./values.js";

/** A vault that Obsidian has opened at some time. Its folder may be long gone. */
export interface KnownVault {
  id: string;
  name: string;
  path: string;
}

const entrySchema = z.object({
  path: z.string().refine((path) => isAbsolute(path) && !path.includes("\0")),
  ts: z.number().catch(0),
  open: z.boolean().catch(false),
});
const registrySchema = json.pipe(z.object({ vaults: z.record(z.string(), z.unknown()).default({}) }));

/** Where Obsidian keeps its list of vaults. */
export function registryFiles(platform = process.platform, env = process.env, home = homedir()): string[] {
  const folders: Partial<Record<NodeJS.Platform, string[]>> = {
    darwin: [join(home, "Library/Application Support")],
    win32: [env.APPDATA || join(home, "AppData/Roaming")],
  };
  const linux = [
    ...(env.XDG_CONFIG_HOME ? [env.XDG_CONFIG_HOME] : []),
    ...[".config", ".var/app/md.obsidian.Obsidian/config", "snap/obsidian/current/.config"].map((at) => join(home, at)),
  ];
  return [...new Set(folders[platform] ?? linux)].map((folder) => join(folder, "obsidian", "obsidian.json"));
}

/** The one in use comes first. `takenIds` are those of other vaults. The format is Obsidian's own, and may change. */
export function knownVaults(files: string[], takenIds: string[], warn: (problem: string) => void): KnownVault[] {
  const taken = ["default", ...takenIds];
  const byPath = new Map<string, KnownVault & z.output<typeof entrySchema>>();
  // Obsidian adds to the end of its list, so in this order a new vault never takes the id of an older one.
  for (const entry of files.flatMap((file) => entriesIn(file, warn))) {
    const path = resolve(entry.path);
    const id = byPath.get(path)?.id ?? idFor(path, taken);
    byPath.set(path, { ...entry, id, name: basename(path), path });
    taken.push(id);
  }
  return [...byPath.values()]
    .sort((a, b) => Number(b.open) - Number(a.open) || b.ts - a.ts)
    .map(({ id, name, path }) => ({ id, name, path }));
}

/** The folder's name as one word, with a mark of its path if another vault has that id. */
export function idFor(path: string, taken: string[]): string {
  const words = basename(path)
    .normalize("NFC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  const plain = [...(words?.join("-") ?? "vault")].slice(0, 40).join("");
  const isTaken = taken.some((id) => foldName(id) === foldName(plain));
  return isTaken ? `${plain}-${sha256(path).toString("hex", 0, 3)}` : plain;
}

function entriesIn(file: string, warn: (problem: string) => void): z.output<typeof entrySchema>[] {
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    if (errorCode(error) !== "ENOENT") warn(`Cannot read ${file} (${errorCode(error)}).`);
    return [];
  }
  const vaults = registrySchema.safeParse(text.trim()).data?.vaults;
  if (!vaults) warn(`${file} is not a list of vaults as Obsidian writes it.`);
  // Obsidian resets its sandbox each time, so nothing written there would last.
  const sandbox = join(dirname(file), "Obsidian Sandbox");
  const entries = Object.values(vaults ?? {}).flatMap((entry) => entrySchema.safeParse(entry).data ?? []);
  return entries.filter(({ path }) => resolve(path) !== sandbox);
}
