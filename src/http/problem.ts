import type { FastifyReply } from "fastify";

/** An error outside any action, in the envelope's shape. */
export function sendProblem(reply: FastifyReply, status: number, code: string, message: string): FastifyReply {
  return reply.code(status).send({ success: false, error: { code, message } });
}
