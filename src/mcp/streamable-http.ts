import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Pipeline } from "../actions/pipeline/pipeline.js";
import { isRecord } from "../actions/pipeline/validate.js";
import { type McpSession, mcpServers } from "./server.js";

/** Serves one POST of stateless Streamable HTTP, in any protocol revision, with a JSON answer. */
export function streamableHttp(pipeline: Pipeline, options: { usesOAuth: boolean }) {
  const serverFor = mcpServers(pipeline, options);
  // The SDK passes authInfo, and nothing else of ours, from a request to its server factory.
  const modern = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra?.session as McpSession), {
    legacy: "reject",
  });

  async function serve(
    request: Request,
    parsedBody: unknown,
    context: Omit<McpSession, "isForOneCall">,
  ): Promise<Response> {
    const session = { ...context, isForOneCall: isRecord(parsedBody) && parsedBody.method === "tools/call" };
    if (!(await isLegacyRequest(request, parsedBody))) {
      const authInfo = { token: "", clientId: context.caller.clientId, scopes: [], extra: { session } };
      return modern.fetch(request, { parsedBody, authInfo });
    }
    // The SDK's own fallback always answers as a stream, whose status is sent before a scope error is known.
    const server = await serverFor(session);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
  }

  return { serve, close: modern.close };
}
