import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../../base/errors.js";
import { placePrivateFile } from "../../base/private-files.js";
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
  // Of two servers that start together, both go on with the secret that got there first.
  storeNewSecret(settings, { replace: false });
  return ensureAdminSecret(settings);
}

/** Servers read the file at each use, so they need no restart. */
export function rotateAdminSecret(settings: Settings): string {
  return storeNewSecret(settings, { replace: true });
}

function storeNewSecret(settings: Settings, options: { replace: boolean }): string {
  const secret = randomSecret();
  placePrivateFile(adminSecretFile(settings), (draft) => writeFileSync(draft, `${secret}\n`, { flush: true }), options);
  return secret;
}
