import type { FastifyInstance } from "fastify";
import { z } from "zod";
import type { Facade } from "../facade.js";
import { refusalText, refuseSecret } from "../pages/secret-refusal.js";
import { sendProblem } from "../problem.js";
import { bearerOf } from "../requests.js";
import { checkOwner } from "./access.js";
import { isFromOtherPage } from "./direct-request.js";

const MAX_ENTRIES = 1000;
const limitSchema = z.coerce.number().int().min(1).default(50);

export function auditRoute(app: FastifyInstance, { audit, oauth }: Facade): void {
  app.get<{ Querystring: Record<string, unknown> }>("/audit/recent", async (request, reply) => {
    const given = bearerOf(request) ?? request.query.admin_secret;
    if (typeof given !== "string" || isFromOtherPage(request.headers)) {
      reply.header("www-authenticate", "Bearer");
      return sendProblem(reply, 401, "unauthorized", "Send the admin secret as a Bearer token.");
    }
    const refusal = checkOwner(oauth, request, given);
    if (refusal) {
      const status = refuseSecret(reply.header("www-authenticate", "Bearer"), refusal, 401);
      return sendProblem(reply, status, status === 401 ? "unauthorized" : "rate_limited", refusalText(refusal));
    }
    const limit = limitSchema.safeParse(request.query.limit).data;
    if (limit === undefined) return sendProblem(reply, 400, "invalid_input", "limit is a whole number from 1.");
    return { entries: await audit.recent(Math.min(limit, MAX_ENTRIES)) };
  });
}
