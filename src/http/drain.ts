import type { FastifyInstance } from "fastify";

const SHUTDOWN_GRACE_MS = 5000;

/** Lets the calls under way finish. A client that merely holds a connection open does not hold up the stop. */
export async function drain(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), 50);
  const cutOff = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}
