import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Answer } from "../actions/pipeline/pipeline.js";
import type { Caller, Scope } from "../base/scopes.js";
import type { ResourcePath } from "../oauth/resource.js";
import type { AuthorizationServer } from "../oauth/server.js";
import { authenticate, scopeChallenge } from "./oauth/bearer.js";

/** Room for a note at its limit, with JSON's escapes. */
export const MAX_BODY_MB = 16;

/** How a server tells who is calling. */
export interface Gate {
  /** Gives the caller, or sends 401 and gives undefined. */
  identify(request: FastifyRequest, reply: FastifyReply, resourcePath: ResourcePath): Caller | undefined;
  /** How to ask for a further scope, where there is a way. */
  challenge?(resourcePath: ResourcePath, caller: Caller, needed: Scope): string;
}

export function oauthGate(oauth: AuthorizationServer): Gate {
  return {
    identify: (...request) => authenticate(oauth, ...request),
    challenge: (...lack) => scopeChallenge(oauth, ...lack),
  };
}

/**
 * Makes every route of `app` need a token, which is checked before the body is read. Bodies are JSON whatever their
 * Content-Type says: a token is never sent by a browser on its own, so there is no forged form to guard against.
 */
export function protectRoutes(app: FastifyInstance, gate: Gate, resourcePath: ResourcePath) {
  app.decorateRequest("caller");
  async function identify(request: FastifyRequest, reply: FastifyReply) {
    const caller = gate.identify(request, reply, resourcePath);
    if (!caller) return reply;
    return request.setDecorator("caller", caller);
  }
  app.addHook("onRequest", identify);
  // A client can hold its body back for minutes, and must not keep meanwhile what the owner has taken away.
  app.addHook("preHandler", identify);

  app.removeAllContentTypeParsers();
  const limits = { parseAs: "buffer", bodyLimit: MAX_BODY_MB * 1024 * 1024 } as const;
  app.addContentTypeParser("*", limits, async (_request: FastifyRequest, body: Buffer) => {
    try {
      return body.length === 0 ? undefined : JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
    } catch {
      // JSON.parse quotes the body in its message.
      throw Object.assign(new Error("The body is not valid JSON in UTF-8."), { statusCode: 400 });
    }
  });

  const callerOf = (request: FastifyRequest) => request.getDecorator<Caller>("caller");

  /** Adds the headers that tell a client what to do about a refusal. Returns the scope challenge, if there is one. */
  function advise(reply: FastifyReply, { missingScope, retryAfterSeconds }: Answer): string | undefined {
    if (retryAfterSeconds !== undefined) reply.header("retry-after", retryAfterSeconds);
    const challenge = missingScope && gate.challenge?.(resourcePath, callerOf(reply.request), missingScope);
    if (challenge) reply.header("www-authenticate", challenge);
    return challenge;
  }

  return { callerOf, advise };
}
