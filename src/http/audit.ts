import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { isSameSecret } from "../base/secrets.js";
import { isDirectRequest } from "./direct-request.js";
import type { Facade } from "./facade.js";
import { sendProblem } from "./problem.js";

const MAX_ENTRIES = 1000;
const limitSchema = z.coerce.number().int().min(1).default(50);

export function auditRoute(app: FastifyInstance, { audit, adminSecret }: Facade): void {
  app.get<{ Querystring: Record<string, unknown> }>("/audit/recent", async (request, reply) => {
    if (!isDirectRequest(request)) return reply.callNotFound();
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? request.query.admin_secret;
    if (typeof given !== "string" || !isSameSecret(given, adminSecret)) {
      reply.header("www-authenticate", "Bearer");
      return sendProblem(reply, 401, "unauthorized", "Send the admin secret as a Bearer token.");
    }
    const limit = limitSchema.safeParse(request.query.limit).data;
    if (limit === undefined) return sendProblem(reply, 400, "invalid_input", "limit is a whole number from 1.");
    return { entries: await audit.recent(Math.min(limit, MAX_ENTRIES)) };
  });
}
