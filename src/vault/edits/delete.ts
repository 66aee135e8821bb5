import { VaultError } from "../errors.js";
import { linkResolver } from "../links/resolve.js";
import { ENDS_IN_SLASH, findEntry } from "../moving/destination.js";
import type { LinkIndex } from "../moving/link-index.js";
import { readLinkingFiles } from "../moving/linking-files.js";
import type { Draft } from "../writes/draft.js";

/** Sends a note, another file or a folder to the vault's trash. Links to it stay as they are, and are counted. */
export async function deleteNote(draft: Draft, address: string, index: LinkIndex, revision?: string) {
  const entry = await findEntry(draft.access, address);
  if (entry.kind === "folder" && !ENDS_IN_SLASH.test(address)) {
    throw new VaultError(
      "invalid_input",
      `${entry.path} is a folder. To delete it and all in it, give ${entry.path}/.`,
    );
  }
  if (revision !== undefined) {
    const file = await draft.access.textFileIfAny(entry.path);
    if (!file) throw new VaultError("invalid_input", "A folder has no revision. Leave it out.");
    draft.openStored(file, revision);
  }
  await draft.trash(entry);
  // Only the counts rest on the index, and they are not worth checking the whole vault for.
  const { gaps } = index;
  return { entry, gaps, lost: gaps.partial ? undefined : await linksTo(draft, index, await index.filesOf(entry)) };
}

/** Of the links to these files, the broken ones now lead nowhere, and the diverted ones to a namesake. */
async function linksTo({ access }: Draft, index: LinkIndex, files: string[]) {
  const gone = new Set(files);
  const namesakes = await index.namesakesOf(files);
  const [before, after] = [linkResolver(namesakes), linkResolver(namesakes.filter((path) => !gone.has(path)))];
  const found = { files: files.length, broken: 0, diverted: 0, linkedFrom: [] as string[] };
  const sources = (await index.linkersOf(files)).filter((path) => !gone.has(path));
  for await (const { path, links } of readLinkingFiles(access, sources)) {
    const lost = links.filter((link) => gone.has(before(link.path, path) ?? ""));
    for (const link of lost) found[after(link.path, path) === undefined ? "broken" : "diverted"]++;
    if (lost.length > 0) found.linkedFrom.push(path);
  }
  return found;
}
