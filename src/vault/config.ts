import { VaultError } from "./errors.js";

/**
 * Reads a JSON file of the vault's config folder, such as `daily-notes.json`, or with a leading slash one at the top
 * of the vault. A missing file gives `undefined`;
 * a damaged or unreadable one is an error, because guessing would put notes in the wrong place.
 */
export type ConfigReader = (file: string) => Promise<unknown>;

export function configName(file: string): string {
  return file.startsWith("/") ? file.slice(1) : `Obsidian's settings file ${file}`;
}

export function parseConfig(file: string, bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes);
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    const advice = file.startsWith("/")
      ? "The owner has to repair it."
      : "The owner can repair it by saving those settings again in Obsidian.";
    throw new VaultError("unavailable", `${configName(file)} is not valid JSON. ${advice}`);
  }
}
