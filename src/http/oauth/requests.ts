import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { networkOf } from "../../oauth/addresses.js";
import { SECOND } from "../../oauth/context.js";
import { OAuthError } from "../../oauth/errors.js";
import type { Params } from "../../oauth/params.js";

export const BODY_LIMIT = 64 * 1024;

export function bodyParams({ body }: FastifyRequest): Params {
  return typeof body === "object" && body !== null ? (body as Params) : {};
}

export function requestNetwork({ socket, headers }: FastifyRequest): string {
  return networkOf(socket.remoteAddress ?? "", headers["x-forwarded-for"]?.toString());
}

export function askToWait(reply: FastifyReply, waitMs: number): void {
  reply.header("retry-after", Math.ceil(waitMs / SECOND));
}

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
