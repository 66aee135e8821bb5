import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import type { Image } from "../actions/action.js";
import type { Answer, Call, Pipeline } from "../actions/pipeline/pipeline.js";
import { VERSION } from "../base/package.js";
import { instructions } from "./instructions.js";
import { servePrompts } from "./prompts.js";
import { serveResources } from "./resources.js";
import { isListed, toolOf } from "./tools.js";

export interface McpSession extends Pick<Call, "caller" | "log"> {
  /** A server made for one tool call is spared the instructions, which read each vault's settings, and all else. */
  isForOneCall: boolean;
  /** Sees every answer, and may return `_meta` for the tool result. */
  onAnswer?(answer: Answer): Record<string, unknown> | undefined;
}

/** Returns a function that makes an MCP server for one caller. The tool definitions are built once. */
export function mcpServers(
  pipeline: Pipeline,
  { usesOAuth }: { usesOAuth: boolean },
): (session: McpSession) => Promise<Server> {
  const tools = pipeline.offered.map((action) => ({ scope: action.scope, tool: toolOf(action, usesOAuth) }));

  return async ({ caller, log, isForOneCall, onAnswer }) => {
    const server = new Server(
      { name: "vaultgate", title: "Vaultgate", version: VERSION },
      { capabilities: { tools: {} }, instructions: isForOneCall ? undefined : await instructions(pipeline, caller) },
    );

    server.setRequestHandler("tools/list", () => ({
      tools: tools.filter(({ scope }) => isListed(scope, caller)).map(({ tool }) => tool),
    }));

    server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
      const answer = await pipeline.run({ action: params.name, input: params.arguments ?? {}, caller, log });
      const { envelope, image } = answer;
      if (!envelope.success && !pipeline.actions.some(({ name }) => name === params.name)) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, envelope.error.message);
      }
      const _meta = onAnswer?.(answer);
      return {
        content: [{ type: "text", text: JSON.stringify(envelope) }, ...(image ? [imageContent(image)] : [])],
        structuredContent: { ...envelope },
        ...(!envelope.success && { isError: true }),
        ...(_meta && { _meta }),
      };
    });

    if (!isForOneCall && pipeline.resources.length > 0) serveResources(server, pipeline, { caller, log });
    if (!isForOneCall && pipeline.prompts.length > 0) servePrompts(server, pipeline.prompts);
    return server;
  };
}

function imageContent({ bytes, mimeType }: Image) {
  return { type: "image", data: bytes.toString("base64"), mimeType } as const;
}
