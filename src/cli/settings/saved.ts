import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { errorCode, SetupError } from "../../base/errors.js";
import { placePrivateFile } from "../../base/private-files.js";
import { json } from "./values.js";

/** A stored format: one JSON object, whose keys are the names of variables. */
export type Saved = Record<string, unknown>;

const savedSchema = json.pipe(z.record(z.string(), z.unknown()));

/** The file that `setup` writes. It is with the state, so whatever finds the one finds the other. */
export function settingsFileIn(stateDir: string): string {
  return join(stateDir, "settings.json");
}

export function readSaved(file: string): Saved {
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    // A state folder that cannot be one is reported by whatever needs it.
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return {};
    throw new SetupError(`Cannot read ${file} (${errorCode(error)}).`);
  }
  // Trimming also takes off a byte order mark.
  const saved = savedSchema.safeParse(text.trim()).data;
  if (saved) return saved;
  throw new SetupError(`${file} is not a JSON object. Correct it, or run vaultgate setup to write it again.`);
}

export function writeSaved(file: string, saved: Saved): void {
  const text = `${JSON.stringify(saved, null, 2)}\n`;
  placePrivateFile(file, (draft) => writeFileSync(draft, text, { flush: true }), { replace: true });
}

/** A saved value as a variable would hold it. */
export function asVariable(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value.join(",");
  return typeof value === "string" ? value : value === null ? "" : JSON.stringify(value);
}
