import { randomUUID } from "node:crypto";
import { SECOND } from "../base/durations.js";
import { randomSecret, sha256 } from "../base/secrets.js";
import { createAllowance } from "./allowance.js";
import { parseRegistration } from "./client-metadata.js";
import { saveClient } from "./clients.js";
import type { Context } from "./context.js";
import { OAuthError } from "./errors.js";
import { packClient } from "./self-contained-ids.js";

const STORED_PER_NETWORK = 20;
const STORED_IN_ALL = 100;

/**
 * RFC 7591. Anyone may register; it gives nothing until the owner approves. Refusing a busy network would shut out
 * the owner too, whose hosted client registers from the same addresses as everyone's. So past the allowance a client
 * gets a longer id that needs no storage.
 */
export function createRegistrar(context: Context) {
  const byNetwork = createAllowance(STORED_PER_NETWORK, context.now);
  const inAll = createAllowance(STORED_IN_ALL, context.now);

  return (body: unknown, network: string) => {
    const { metadata, method } = parseRegistration(body);
    const secret = metadata.authMethods.includes("client_secret") ? randomSecret() : undefined;
    const secretHash = secret ? sha256(secret) : undefined;
    const registration = {
      client_name: metadata.name,
      redirect_uris: metadata.redirectUris,
      token_endpoint_auth_method: method,
      jwks_uri: metadata.jwksUri,
      jwks: metadata.jwks,
    };

    const waitMs = Math.max(byNetwork.waitFor(network), inAll.waitFor("all"));
    const id = waitMs > 0 ? packClient(registration, secretHash) : randomUUID();
    if (!id)
      throw new OAuthError(
        "temporarily_unavailable",
        "Too many apps are registering. Wait, or send less metadata.",
        waitMs,
      );
    if (waitMs === 0) {
      byNetwork.spend(network);
      inAll.spend("all");
      saveClient(context, { id, metadata, network, secretHash });
    }
    return {
      client_id: id,
      client_id_issued_at: Math.floor(context.now() / SECOND),
      ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
      ...registration,
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
    };
  };
}
