import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { Call, Pipeline } from "../actions/pipeline/pipeline.js";
import type { Refusal } from "../actions/pipeline/refusal.js";
import { isTemplate, readResource } from "../actions/pipeline/resources.js";

const mimeType = "text/markdown";

export function serveResources(server: Server, { resources, read }: Pipeline, session: Pick<Call, "caller" | "log">) {
  const defined = resources.map(({ name, title, description, uri }) => ({ name, title, description, uri, mimeType }));
  server.registerCapabilities({ resources: {} });

  server.setRequestHandler("resources/list", async ({ method, params }) => {
    const cursor = params?.cursor;
    const page = await read({ ...session, action: method }, async (contextFor) =>
      resources.find(({ list }) => list)?.list?.(cursor, contextFor()),
    ).catch(refuse);
    const fixed = cursor ? [] : defined.filter(({ uri }) => !isTemplate(uri));
    const listed = page?.items.map((item) => ({ ...item, mimeType })) ?? [];
    return { resources: [...fixed, ...listed], nextCursor: page?.nextCursor };
  });

  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: defined.flatMap(({ uri, ...rest }) => (isTemplate(uri) ? { ...rest, uriTemplate: uri } : [])),
  }));

  server.setRequestHandler("resources/read", async ({ method, params: { uri } }) => {
    const texts = await read({ ...session, action: method }, (contextFor) =>
      readResource(resources, uri, contextFor),
    ).catch((refusal: Refusal) => {
      if (refusal.code === "not_found") throw new ResourceNotFoundError(uri, refusal.message);
      return refuse(refusal);
    });
    return { contents: texts.map((text) => ({ uri, mimeType, text })) };
  });
}

function refuse({ code, message }: Refusal): never {
  const isServers = code === "unavailable" || code === "rate_limited";
  throw new ProtocolError(isServers ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams, message);
}
