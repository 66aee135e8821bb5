import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { HTTP_STATUS } from "../actions/envelope.js";
import type { Call, Pipeline } from "../actions/pipeline/pipeline.js";
import { isRecord } from "../actions/pipeline/validate.js";
import { VaultError } from "../vault/errors.js";
import { sendProblem } from "./problem.js";
import { type Gate, MAX_BODY_MB, protectRoutes } from "./protected.js";

type Asked = Pick<Call, "action" | "input" | "unreadable">;

export async function actionRoutes(app: FastifyInstance, pipeline: Pipeline, gate: Gate, mount: string) {
  const { callerOf, advise } = protectRoutes(app, gate, "");

  async function answer(request: FastifyRequest, reply: FastifyReply, asked: Asked): Promise<FastifyReply> {
    const answered = await pipeline.run({ ...asked, caller: callerOf(request), log: request.log });
    const { envelope, image } = answered;
    advise(reply, answered);
    // A model cannot look at base64 inside JSON, so the bytes go only to a program that asks for them alone.
    if (image && request.headers.accept?.startsWith("image/")) {
      return reply.type(image.mimeType).header("content-security-policy", "sandbox").send(image.bytes);
    }
    return reply.code(envelope.success ? 200 : HTTP_STATUS[envelope.error.code]).send(envelope);
  }

  // A write whose body cannot be read is still an attempted write, so it goes through the pipeline to be audited.
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    if ((error.statusCode ?? 500) >= 500) throw error;
    const unreadable =
      error.statusCode === 413
        ? new VaultError("too_large", `The body is past the limit of ${MAX_BODY_MB} MB.`)
        : new VaultError("invalid_input", error.message);
    const action = actionInPath(request);
    if (action === undefined)
      return sendProblem(reply, HTTP_STATUS[unreadable.code], unreadable.code, unreadable.message);
    return answer(request, reply, { action, input: {}, unreadable });
  });

  for (const path of [mount, `${mount}/:action`]) {
    app.all(path, (request, reply) => {
      if (request.method !== "POST")
        return sendProblem(reply.header("allow", "POST"), 405, "invalid_input", "Use POST.");
      const action = actionInPath(request);
      return answer(
        request,
        reply,
        action === undefined ? unwrap(request.body) : { action, input: request.body ?? {} },
      );
    });
  }
}

function actionInPath(request: FastifyRequest): string | undefined {
  return (request.params as { action?: string }).action;
}

/** `{action, vault?, parameters}`, where arguments may also stand beside `action`. */
function unwrap(body: unknown): Asked {
  const { action: named, parameters, ...beside } = isRecord(body) ? body : ({} as Record<string, unknown>);
  const action = typeof named === "string" ? named : "";
  const inner = parameters ?? {};
  if (!isRecord(inner)) return { action, input: inner };
  const outer = Object.entries(beside).filter(([, value]) => value !== null);
  const input = { ...inner, ...Object.fromEntries(outer) };
  const [clash] = outer.find(([name, value]) => JSON.stringify(inner[name] ?? value) !== JSON.stringify(value)) ?? [];
  if (clash === undefined) return { action, input };
  return { action, input, unreadable: new VaultError("invalid_input", `${clash} is given twice, with two values.`) };
}
