import { type AccessParts, accessTo, requireApp } from "./access.js";
import { requireNote, resolveAddress } from "./address.js";
import { VaultError } from "./errors.js";
import { foldName } from "./paths.js";
import type { Command } from "./plugin/app.js";

/** Obsidian's own commands for these. None of them changes a note, or tells anything of one. */
const STEERING = {
  close: "workspace:close",
  back: "app:go-back",
  forward: "app:go-forward",
  "toggle-editing": "markdown:toggle-preview",
};

/** The running app, within one caller's folder rules. */
export function appFor(parts: AccessParts) {
  /** The app, for a caller who may do anything in the vault. */
  function unconfined() {
    const { hidden, writable } = parts.rules;
    const app = requireApp(parts);
    if (hidden.length === 0 && writable.includes("")) return app;
    throw new VaultError("forbidden", "Commands are off where folder rules apply, since one could reach any folder.");
  }

  async function status() {
    const { plugin, obsidian } = await requireApp(parts).versions();
    return { plugin, obsidian, activePath: await (await accessTo(parts)).activeIfAny() };
  }

  /** The file that `open` would show: a note, or another file by its whole name. */
  async function fileToOpen(address: string): Promise<string> {
    requireApp(parts);
    const access = await accessTo(parts);
    const entry = await access.entryIfAny(address);
    return entry?.kind === "file"
      ? entry.path
      : (await requireNote(access, await resolveAddress(access, address))).path;
  }

  async function commands(query = ""): Promise<Command[]> {
    const words = foldName(query).split(/\s+/);
    const all = await unconfined().commands();
    return all.filter(({ id, name }) => words.every((word) => foldName(`${id} ${name}`).includes(word)));
  }

  /** Checks what can be checked now, and returns the deed. */
  async function command(id: string): Promise<() => Promise<void>> {
    if ((await commands()).some((known) => known.id === id)) return () => unconfined().run(id);
    throw new VaultError("not_found", "Obsidian has no such command. List the commands to find its id.");
  }

  return {
    isConfigured: parts.app !== undefined,
    status,
    fileToOpen,
    open: (path: string, newPane: boolean) => requireApp(parts).open(path, newPane),
    steer: (how: keyof typeof STEERING) => requireApp(parts).run(STEERING[how]),
    commands,
    command,
  };
}
