import { readFileSync } from "node:fs";
import { packagePath } from "../base/package.js";
import { prefixOf } from "../base/routes.js";
import { ASSERTION_ALGORITHMS } from "./assertions.js";
import { AUTH_METHODS } from "./client-metadata.js";
import type { OAuthSettings } from "./context.js";
import { RESOURCE_PATHS, type ResourcePath } from "./resource.js";

const PROTECTED_RESOURCE = "oauth-protected-resource";

/** Under the public URL, which is the one form that every proxy passes on. */
export function resourceMetadataUrl(publicUrl: string, resourcePath: ResourcePath): string {
  return `${publicUrl}/.well-known/${PROTECTED_RESOURCE}${resourcePath}`;
}

/** The discovery documents by path, at every address where some client looks for them. */
export function discoveryDocuments({ publicUrl, scopes }: OAuthSettings): Map<string, object> {
  const prefix = prefixOf(publicUrl);
  const values = { publicUrl, scopes, authMethods: [...AUTH_METHODS.keys()], algorithms: ASSERTION_ALGORITHMS };
  const server = fillTemplate("oauth-authorization-server", values);
  // No ID token is ever issued, but the MCP clients refuse this document without OpenID's required fields.
  const openId = { ...server, ...fillTemplate("openid-configuration", values) };

  const documents = new Map<string, object>();
  // The path-inserted form (RFC 8414 section 3.1) is last, so that it wins where the prefix is itself /mcp.
  for (const [before, after] of [
    ["", ""],
    [prefix, ""],
    ["", prefix],
  ]) {
    documents.set(`${before}/.well-known/jwks.json`, { keys: [] });
    for (const path of RESOURCE_PATHS) {
      const resource = fillTemplate(PROTECTED_RESOURCE, { ...values, resource: publicUrl + path });
      const named = {
        [PROTECTED_RESOURCE]: resource,
        "oauth-authorization-server": server,
        "openid-configuration": openId,
      };
      for (const [name, document] of Object.entries(named))
        documents.set(`${before}/.well-known/${name}${after}${path}`, document);
    }
  }
  return documents;
}

/** Replaces each `{{name}}` inside a JSON string. A list fills as many strings as it has items. */
function fillTemplate(name: string, values: Record<string, string | readonly string[]>): object {
  const template = readFileSync(packagePath(`.well-known-templates/${name}.json`), "utf8");
  const fill = (_: string, key: string) => JSON.stringify([values[key]].flat()).slice('["'.length, -'"]'.length);
  return JSON.parse(template.replace(/\{\{(\w+)\}\}/g, fill));
}
