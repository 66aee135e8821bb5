import { OAuthError } from "./errors.js";
import { type Params, repeatedParam } from "./params.js";

/** The public URL and its MCP endpoint are two names for one audience. */
export const RESOURCE_PATHS = ["", "/mcp"] as const;
export type ResourcePath = (typeof RESOURCE_PATHS)[number];

/** RFC 8707. A request may leave `resource` out, since there is only one audience. */
export function checkResource(publicUrl: string, params: Params): void {
  const ours = RESOURCE_PATHS.map((path) => comparable(publicUrl + path));
  if (!repeatedParam(params, "resource").every((resource) => ours.includes(comparable(resource))))
    throw new OAuthError("invalid_target", `This server issues tokens only for the resource ${publicUrl}/mcp.`);
}

// Clients add a trailing slash, or keep the letter case and default port that the owner typed.
function comparable(url: string): string | undefined {
  return URL.parse(url)?.href.replace(/\/$/, "");
}
