import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import type { Answer, Call, Pipeline } from "../actions/pipeline/pipeline.js";
import { VERSION } from "../base/package.js";
import { DANGEROUS_WRITE } from "../base/scopes.js";
import { instructions } from "./instructions.js";
import { toolOf } from "./tools.js";

export interface McpSession extends Pick<Call, "caller" | "log"> {
  /** Whether the client may be about to ask for the instructions, which take a look at each vault's settings. */
  mayGreet: boolean;
  /** Sees every answer, and may return `_meta` for the tool result. */
  onAnswer?(answer: Answer): Record<string, unknown> | undefined;
}

/** Returns a function that makes an MCP server for one caller. The tool definitions are built once. */
export function mcpServers(
  pipeline: Pipeline,
  { usesOAuth }: { usesOAuth: boolean },
): (session: McpSession) => Promise<Server> {
  const tools = pipeline.offered.map((action) => ({ scope: action.scope, tool: toolOf(action, usesOAuth) }));

  return async ({ caller, log, mayGreet, onAnswer }) => {
    const server = new Server(
      { name: "vaultgate", title: "Vaultgate", version: VERSION },
      { capabilities: { tools: {} }, instructions: mayGreet ? await instructions(pipeline, caller) : undefined },
    );

    // A tool that the grant lacks is listed so that the client can ask for more, unless it is one that destroys.
    server.setRequestHandler("tools/list", () => ({
      tools: tools
        .filter(({ scope }) => scope !== DANGEROUS_WRITE || caller.scopes.includes(scope))
        .map(({ tool }) => tool),
    }));

    server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
      const answer = await pipeline.run({ action: params.name, input: params.arguments ?? {}, caller, log });
      const { envelope } = answer;
      if (!envelope.success && !pipeline.actions.some(({ name }) => name === params.name)) {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, envelope.error.message);
      }
      const _meta = onAnswer?.(answer);
      return {
        content: [{ type: "text", text: JSON.stringify(envelope) }],
        structuredContent: { ...envelope },
        ...(!envelope.success && { isError: true }),
        ...(_meta && { _meta }),
      };
    });

    return server;
  };
}
