import { posix } from "node:path";
import type { Access, Note } from "../../vault/access.js";
import { extensionOf, mediaTypeOf, noFileAt } from "../../vault/attachments.js";
import { VaultError } from "../../vault/errors.js";
import { cleanPath, foldName, isNotePath, withNoteExtension } from "../../vault/paths.js";
import type { VaultView } from "../../vault/view.js";

/** What an id names. With neither `note` nor `file`, the address may still be a periodic note or a folder. */
export interface Source {
  address: string;
  /** What follows `#`. */
  fragment?: string;
  note?: Note;
  /** The path of a file that is not a note. */
  file?: string;
}

const MOST_MARKS = 10;
const MOST_NAMESAKES = 10_000;
const MOST_LISTED = 10;

const WIKILINK = /^!?\[\[([^|\]]+?)\\?(?:\|.*)?\]\]$/;

/** Names may hold `#` too, as in `C# tips`, so the longest start of the id that is a note or a file wins. */
export async function findSource(vault: VaultView, given: string): Promise<Source> {
  const id = WIKILINK.exec(given)?.[1]?.trim() ?? given;
  const cuts = [...id.matchAll(/#/g)].slice(0, MOST_MARKS).map((mark) => mark.index);
  const splitAt = (cut: number) => ({ address: id.slice(0, cut), fragment: id.slice(cut + 1) || undefined });
  if (cuts.length > 0 || isAttachmentName(id)) {
    const found = await vault.withAccess(async (access) => {
      for (const cut of [id.length, ...cuts.toReversed()]) {
        // What is wrong with the path or the note is said when it is read.
        const stored = await storedAt(access, id.slice(0, cut)).catch(() => undefined);
        if (stored) return { ...splitAt(cut), ...stored };
      }
      return undefined;
    });
    if (found) return found;
  }
  const afterExtension = cuts.find((cut) => isNotePath(id.slice(0, cut)) || mediaTypeOf(id.slice(0, cut)));
  const source = splitAt(afterExtension ?? (isNotePath(id) || mediaTypeOf(id) ? id.length : (cuts[0] ?? id.length)));
  const { address } = source;
  if (mediaTypeOf(address)) {
    const file = await findByName(vault, cleanPath(address));
    if (file === undefined) throw noFileAt(cleanPath(address));
    return { ...source, file };
  }
  // An id ends in .md and means just that path. A name may be one that a link gave.
  const isLink = id !== given;
  if (address.startsWith("@") || (isNotePath(address) && !isLink)) return source;
  const [note, isFolder] = await vault.withAccess(async (access) => {
    const isFolder = !isLink && (await access.hasFolder(address));
    return [isFolder ? undefined : await access.noteIfAny(address), isFolder] as const;
  });
  if (note || isFolder) return { ...source, note };
  return { ...source, address: (await findByName(vault, withNoteExtension(cleanPath(address)))) ?? address };
}

function isAttachmentName(path: string): boolean {
  return extensionOf(path) !== "" && !isNotePath(path);
}

async function storedAt(access: Access, path: string): Promise<Pick<Source, "note" | "file"> | undefined> {
  const entry = isAttachmentName(path) ? await access.entryIfAny(path) : undefined;
  // A name may be a symlink to a note.
  if (entry?.kind === "file" && !isNotePath(entry.path)) return { file: entry.path };
  const note = await access.noteIfAny(entry?.kind === "file" ? entry.path : path);
  return note && { note };
}

/** A note links to `[[Plan]]` or `![[photo.png]]` by name alone, and a model knows no more than that. */
async function findByName(vault: VaultView, ending: string): Promise<string | undefined> {
  // With a wildcard, the filter is a pattern for the whole name.
  const nameFilter = posix.basename(ending).replace(".", "?");
  const request = { recursive: true, nameFilter, sort: "path", offset: 0, limit: MOST_NAMESAKES } as const;
  const { entries } = await vault.listEntries(undefined, request);
  const paths = entries
    .filter(({ type, path }) => type !== "folder" && `/${foldName(path)}`.endsWith(`/${foldName(ending)}`))
    .map(({ path }) => path);
  const [only, another] = paths;
  if (another === undefined) return only;
  const listed = paths.slice(0, MOST_LISTED).join(", ");
  throw new VaultError("ambiguous", `Several files have that name. Give the whole path of one, such as: ${listed}.`);
}

export async function readTextFile(vault: VaultView, path: string): Promise<Note> {
  const file = await vault.withAccess((access) => access.textFileIfAny(path));
  if (file) return file;
  throw noFileAt(path);
}
