import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { Call, Pipeline } from "../actions/pipeline/pipeline.js";
import type { Refusal } from "../actions/pipeline/refusal.js";
import { isTemplate } from "../actions/pipeline/resources.js";

const mimeType = "text/markdown";

export function serveResources(server: Server, pipeline: Pipeline, session: Pick<Call, "caller" | "log">): void {
  const listed = pipeline.resources.map(({ name, title, description, uri }) => ({
    name,
    title,
    description,
    uri,
    mimeType,
  }));
  server.registerCapabilities({ resources: {} });

  server.setRequestHandler("resources/list", () => ({ resources: listed.filter(({ uri }) => !isTemplate(uri)) }));

  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: listed.flatMap(({ uri, ...rest }) => (isTemplate(uri) ? { ...rest, uriTemplate: uri } : [])),
  }));

  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const texts = await pipeline.readResource(uri, session).catch(({ code, message }: Refusal) => {
      if (code === "not_found") throw new ResourceNotFoundError(uri, message);
      const isServers = code === "unavailable" || code === "rate_limited";
      throw new ProtocolError(isServers ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams, message);
    });
    return { contents: texts.map((text) => ({ uri, mimeType, text })) };
  });
}
