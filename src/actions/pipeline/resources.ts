import { VaultError } from "../../vault/errors.js";
import { shortText } from "../action.js";
import type { ReadContext, Resource } from "../offers.js";
import { CONTENT_BUDGET, fittingEnd } from "../paging.js";

const PATH = "{+path}";
const OFFSET = /\?offset=(\d{1,9})$/;
/** A path's character takes up to nine once it is encoded. */
const MAX_URI_CHARS = 9 * (shortText.maxLength ?? 0);

export const isTemplate = (uri: string) => uri.endsWith(PATH);

export async function readResource(resources: Resource[], uri: string, contextFor: (target: string) => ReadContext) {
  const { resource, path } = findResource(resources, uri);
  const context = contextFor(path);
  return partsOf(await resource.read(context.address(path), context), uri);
}

/** The resource that a URI names, and what stands for its `{+path}`. */
function findResource(resources: Resource[], asked: string): { resource: Resource; path: string } {
  if (asked.length > MAX_URI_CHARS) throw new VaultError("invalid_input", "The URI is too long.");
  const uri = asked.replace(OFFSET, "");
  for (const resource of resources) {
    for (const form of [resource.uri, resource.formerUri ?? resource.uri]) {
      if (form === uri) return { resource, path: "" };
      const start = form.slice(0, -PATH.length);
      if (isTemplate(form) && uri.startsWith(start)) return { resource, path: decoded(uri.slice(start.length)) };
    }
  }
  const known = resources.map((resource) => resource.uri).join(", ");
  throw new VaultError("not_found", `No such resource. The resources are: ${known}.`);
}

/** `{+path}` leaves a name such as "50% off" as it is in some clients (RFC 6570 section 3.2.3 would escape it). */
function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The part of a resource's text that the URI asks for. If that is not the end, a second text says how to go on. */
function partsOf(text: string, uri: string): string[] {
  const offset = Number(OFFSET.exec(uri)?.[1] ?? 0);
  if (offset > text.length) {
    throw new VaultError("invalid_input", `offset ${offset} is past the end, which is at ${text.length}.`);
  }
  const end = fittingEnd(text, offset, CONTENT_BUDGET - 2 * uri.length);
  const notice = `This is cut at ${end} of ${text.length} characters. Read the URI with ?offset=${end} for more.`;
  return [text.slice(offset, end), ...(end < text.length ? [notice] : [])];
}
