import { randomUUID } from "node:crypto";
import { randomSecret } from "../base/secrets.js";
import type { Store } from "./context.js";

export const LOGIN_NAME = "vaultgate login";
export const DOCTOR_NAME = "vaultgate doctor";
/** Our own parameter of the token request. With no refresh token, a grant ends when its access token does. */
export const DECLINE_REFRESH = "decline_refresh_token";

/** These report their own failures. Anyone can claim the names, which gains nothing but being left off that list. */
export function isOwnCommand({ name, host }: { name: string | null; host: string | null }): boolean {
  return host === "localhost" && [LOGIN_NAME, DOCTOR_NAME].some((own) => name?.startsWith(own));
}

/**
 * Puts a client straight into the database. Its name is sent nowhere, so a server whose consent page shows that name
 * reads this database.
 */
export function plantWitness({ db, now }: Store, redirectUri: string): { id: string; name: string } {
  const [id, name] = [randomUUID(), `${DOCTOR_NAME} ${randomSecret()}`];
  const metadata = JSON.stringify({ name, redirectUris: [redirectUri], authMethods: ["none"] });
  db.prepare("INSERT INTO clients (id, metadata, created_at) VALUES (?, ?, ?)").run(id, metadata, now());
  return { id, name };
}

/** Goes by a redirect URI that was made for one run, so it also finds a client whose id was lost on the way back. */
export function removeClientsAt({ db }: Store, redirectUri: string): void {
  const clients = "SELECT id FROM clients WHERE metadata ->> '$.redirectUris[0]' = ?";
  db.transaction(() => {
    db.prepare(`DELETE FROM grants WHERE client_id IN (${clients})`).run(redirectUri);
    db.prepare(`DELETE FROM clients WHERE id IN (${clients})`).run(redirectUri);
  }).immediate();
}
