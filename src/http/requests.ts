import type { FastifyReply, FastifyRequest } from "fastify";
import { SECOND } from "../base/durations.js";
import { networkOf } from "../oauth/addresses.js";
import type { Visitor } from "../oauth/owner.js";
import type { Params } from "../oauth/params.js";

export function bodyParams({ body }: FastifyRequest): Params {
  return typeof body === "object" && body !== null ? (body as Params) : {};
}

export function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
}

export function requestNetwork({ socket, headers }: FastifyRequest): string {
  return networkOf(socket.remoteAddress ?? "", headers["x-forwarded-for"]?.toString());
}

export function visitorOf(request: FastifyRequest, browserCookie: string): Visitor {
  return { network: requestNetwork(request), browserToken: request.cookies[browserCookie] };
}

export function askToWait(reply: FastifyReply, waitMs: number): void {
  reply.header("retry-after", Math.ceil(waitMs / SECOND));
}
