import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode, SetupError } from "../../base/errors.js";
import { ensurePrivateFile } from "../../base/private-files.js";
import { randomSecret } from "../../base/secrets.js";
import type { Settings } from "./schema.js";

export function adminSecretFile(settings: Settings): string {
  return join(settings.VAULTGATE_STATE_DIR, "admin-secret");
}

/** Where the owner finds the secret. */
export function adminSecretSource(settings: Settings): string {
  return settings.CHATGPT_FACADE_ADMIN_SECRET ? "CHATGPT_FACADE_ADMIN_SECRET" : adminSecretFile(settings);
}

/** The configured secret, else the stored one, if there is one. */
export function knownAdminSecret(settings: Settings): string | undefined {
  const file = adminSecretFile(settings);
  if (settings.CHATGPT_FACADE_ADMIN_SECRET || !existsSync(file)) return settings.CHATGPT_FACADE_ADMIN_SECRET;
  const stored = readFileSync(file, "utf8").trim();
  if (stored.length >= 16) return stored;
  throw new SetupError(`The admin secret in ${file} is under 16 characters. Delete the file to have a new one made.`);
}

export function ensureAdminSecret(settings: Settings): string {
  const known = knownAdminSecret(settings);
  if (known) return known;
  try {
    // Linking means that two servers starting together agree on one secret.
    storeNewSecret(settings, linkSync);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
  return ensureAdminSecret(settings);
}

/** Servers read the file at each use, so they need no restart. */
export function rotateAdminSecret(settings: Settings): string {
  return storeNewSecret(settings, renameSync);
}

/** Only a finished file is put into place, so that nobody reads half a secret. */
function storeNewSecret(settings: Settings, putInPlace: (draft: string, file: string) => void): string {
  const [file, secret] = [adminSecretFile(settings), randomSecret()];
  const draft = `${file}.${process.pid}`;
  ensurePrivateFile(draft);
  try {
    writeFileSync(draft, `${secret}\n`, { flush: true });
    putInPlace(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  return secret;
}
