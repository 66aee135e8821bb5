import { z } from "zod";
import { OAuthError } from "./errors.js";
import { isUsableRedirectUri } from "./redirects.js";

const MAX_NAME_LENGTH = 80;
const MAX_STORED_BYTES = 8 * 1024;

/** How a client proves who it is. A secret is the same proof in a header as in the body. */
export type AuthMethod = "none" | "client_secret" | "private_key_jwt";

/** By their names in RFC 7591. */
export const AUTH_METHODS = new Map<string, AuthMethod>([
  ["none", "none"],
  ["client_secret_post", "client_secret"],
  ["client_secret_basic", "client_secret"],
  ["private_key_jwt", "private_key_jwt"],
]);

export const keySetSchema = z.object({ keys: z.array(z.looseObject({})).min(1) });
export type KeySet = z.infer<typeof keySetSchema>;

/** Stored as JSON in `clients.metadata`. */
export interface ClientMetadata {
  name?: string;
  redirectUris: string[];
  authMethods: AuthMethod[];
  jwksUri?: string;
  jwks?: KeySet;
}

// Whatever else a client declares is ignored, grant types that we lack included.
const declaredSchema = z.object({
  client_id: z.unknown().optional(),
  client_name: z.string().optional().catch(undefined),
  redirect_uris: z.array(z.string()).nullish(),
  token_endpoint_auth_method: z.string().nullish(),
  token_endpoint_auth_methods_supported: z.array(z.string()).nullish(),
  jwks_uri: z
    .url({ protocol: /^https$/ })
    .optional()
    .catch(undefined),
  jwks: keySetSchema.optional().catch(undefined),
});
type Declared = z.infer<typeof declaredSchema>;

/** RFC 7591 section 2. `method` is the name to echo to the client. */
export function parseRegistration(body: unknown): { metadata: ClientMetadata; method: string } {
  const declared = parseDeclared(body);
  const method = declared.token_endpoint_auth_method || "client_secret_basic";
  return { metadata: toMetadata(declared, [method]), method };
}

/** A Client ID Metadata Document. Being public, it cannot come with a secret. */
export function parseClientDocument(url: string, body: unknown): ClientMetadata {
  const declared = parseDeclared(body);
  if (declared.client_id !== url) throw invalid("The client_id in the document is not the address of the document.");
  const listed = declared.token_endpoint_auth_methods_supported ?? [];
  const preferred = declared.token_endpoint_auth_method || listed[0] || "none";
  const methods = [preferred, ...listed].filter((method) => AUTH_METHODS.get(method) !== "client_secret");
  return toMetadata(declared, methods);
}

function parseDeclared(body: unknown): Declared {
  const { data, error } = declaredSchema.safeParse(body);
  if (data) return data;
  const field = error.issues[0]?.path[0];
  throw invalid(field ? `${String(field)} has the wrong type.` : "Client metadata must be a JSON object.");
}

function toMetadata(declared: Declared, methodNames: string[]): ClientMetadata {
  const redirectUris = declared.redirect_uris?.filter(isUsableRedirectUri) ?? [];
  if (redirectUris.length === 0)
    throw new OAuthError("invalid_redirect_uri", "redirect_uris needs an HTTPS or loopback URL with no fragment.");

  const { jwks, jwks_uri: jwksUri } = declared;
  const authMethods = [...new Set(methodNames.flatMap((name) => AUTH_METHODS.get(name) ?? []))].filter(
    (method) => method !== "private_key_jwt" || jwks || jwksUri,
  );
  if (authMethods.length === 0)
    throw invalid(
      "token_endpoint_auth_method must be none, private_key_jwt with jwks or an HTTPS jwks_uri, " +
        "or, in a registration, client_secret_post or client_secret_basic.",
    );

  const metadata = { name: displayName(declared.client_name), redirectUris, authMethods, jwksUri, jwks };
  if (Buffer.byteLength(JSON.stringify(metadata)) > MAX_STORED_BYTES)
    throw invalid(`The redirect URIs and keys must fit in ${MAX_STORED_BYTES} bytes.`);
  return metadata;
}

/** Control and direction characters could rearrange a page or a terminal around the name. */
function displayName(name = ""): string | undefined {
  const plain = name.replace(/\p{Cf}/gu, "").replace(/[\p{Cc}\s]+/gu, " ");
  return [...plain.trim()].slice(0, MAX_NAME_LENGTH).join("") || undefined;
}

function invalid(message: string): OAuthError {
  return new OAuthError("invalid_client_metadata", message);
}
