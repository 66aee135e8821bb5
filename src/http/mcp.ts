import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { HTTP_STATUS } from "../actions/envelope.js";
import type { Answer, Pipeline } from "../actions/pipeline/pipeline.js";
import { streamableHttp } from "../mcp/streamable-http.js";
import { type Gate, protectRoutes } from "./protected.js";

const PARSE_ERROR = -32700;
const SERVER_ERROR = -32000;

export async function mcpRoute(app: FastifyInstance, pipeline: Pipeline, gate: Gate): Promise<void> {
  const { callerOf, advise } = protectRoutes(app, gate, "/mcp");
  const mcp = streamableHttp(pipeline, { usesOAuth: gate.challenge !== undefined });
  app.addHook("preClose", () => mcp.close());

  app.setErrorHandler<FastifyError>((error, _request, reply) => {
    const status = error.statusCode ?? 500;
    if (status >= 500) throw error;
    return sendRpcError(reply.code(status), status === 400 ? PARSE_ERROR : SERVER_ERROR, error.message);
  });

  app.all("/mcp", async (request, reply) => {
    if (request.method !== "POST") {
      return sendRpcError(reply.code(405).header("allow", "POST"), SERVER_ERROR, "This server is stateless. Use POST.");
    }
    if (request.body === undefined) return sendRpcError(reply.code(400), PARSE_ERROR, "The body is empty.");
    let status: number | undefined;

    // Claude starts a sign-in on the status and header, ChatGPT on _meta. Other errors are the model's to read.
    function onAnswer(answer: Answer) {
      if (answer.isForClient && !answer.envelope.success) status = HTTP_STATUS[answer.envelope.error.code];
      const challenge = advise(reply, answer);
      return challenge ? { "mcp/www_authenticate": [challenge] } : undefined;
    }

    const session = { caller: callerOf(request), log: request.log, onAnswer };
    const response = await mcp.serve(webRequest(request), request.body, session);
    reply.code(status ?? response.status).headers(Object.fromEntries(response.headers));
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return reply.send(isJson ? await response.text() : (response.body ?? undefined));
  });
}

function webRequest(request: FastifyRequest): Request {
  // The SDK insists on both types in Accept, which real clients do not always send, although the answer is JSON.
  const headers = new Headers({ accept: "application/json, text/event-stream", "content-type": "application/json" });
  for (const [name, value] of Object.entries(request.headers)) {
    if (name.startsWith("mcp-") && typeof value === "string") headers.set(name, value);
  }
  // A Request needs a URL, but nothing reads it.
  return new Request("http://localhost/mcp", { method: "POST", headers });
}

function sendRpcError(reply: FastifyReply, code: number, message: string): FastifyReply {
  return reply.send({ jsonrpc: "2.0", id: null, error: { code, message } });
}
