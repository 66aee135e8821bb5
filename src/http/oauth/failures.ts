import type { FastifyError, FastifyRequest } from "fastify";
import { OAuthError } from "../../oauth/errors.js";

export const BODY_LIMIT = 64 * 1024;

/** What to tell the caller about a failure. Ours are logged, and their detail is kept back. */
export function describeFailure(error: FastifyError | OAuthError, request: FastifyRequest) {
  if (error instanceof OAuthError) {
    const { code, message, waitMs } = error;
    request.log.info({ error: code, reason: message }, "refused an OAuth request");
    if (waitMs) return { status: 429, code, message, waitMs };
    return { status: code === "temporarily_unavailable" ? 503 : 400, code, message };
  }
  if (error.statusCode === 413)
    return { status: 413, code: "invalid_request", message: `The body is larger than ${BODY_LIMIT} bytes.` };
  if (error.statusCode && error.statusCode < 500)
    return { status: 400, code: "invalid_request", message: "The body must be a URL-encoded form or valid JSON." };
  request.log.error({ err: error }, "an OAuth request failed");
  return { status: 500, code: "server_error", message: "Vaultgate failed. Try again; its log has the cause." };
}
