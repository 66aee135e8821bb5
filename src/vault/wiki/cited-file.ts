import type { Access } from "../access.js";
import { resolveAddress } from "../address.js";
import { joinPath } from "../paths.js";
import { slugOf } from "./slug.js";
import { withoutBrackets } from "./text.js";

/** The real path of a note or attachment, given as a path or a link. One in `folder` may go by its name or title. */
export async function requireCitedFile(access: Access, given: string, folder?: string): Promise<string> {
  const target = withoutBrackets(given).replace(/\|.*/s, "");
  const inFolder = folder === undefined ? [] : [target, slugOf(target)].map((name) => joinPath(folder, name));
  for (const address of new Set([given, target, ...inFolder])) {
    const entry = await access.entryIfAny(address);
    const path = entry?.kind === "file" ? entry.path : (await resolveAddress(access, address)).note?.path;
    if (path !== undefined) return path;
  }
  throw await access.notFound(given);
}
