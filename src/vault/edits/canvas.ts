import type { Access } from "../access.js";
import { mediaTypeOf, noFileAt } from "../attachments.js";
import { type CanvasOperation, editCanvasText } from "../canvas/operations.js";
import { VaultError } from "../errors.js";
import { isCanvasPath, isNotePath, withNoteExtension } from "../paths.js";
import type { Draft } from "../writes/draft.js";

export async function editCanvas(
  draft: Draft,
  address: string,
  operations: CanvasOperation[],
  { createIfMissing, revision }: { createIfMissing?: boolean; revision?: string } = {},
) {
  if (isNotePath(address))
    throw new VaultError("invalid_input", `${address} is a note. Give the path of a .canvas file.`);
  const path = withCanvasExtension(address);
  const stored = await draft.access.textFileIfAny(path);
  if (!stored && !createIfMissing) {
    const advice = "Find it with list_notes and the extension canvas, or set createIfMissing to make it.";
    throw new VaultError("not_found", `No canvas at ${path}. ${advice}`);
  }
  if (!stored && revision !== undefined) {
    throw new VaultError("conflict", `${path} does not exist. Leave out revision to create it.`);
  }
  const file = stored ? draft.openStored(stored, revision) : await draft.createFile(path);
  const checked: CanvasOperation[] = [];
  for (const operation of operations) checked.push(await withRealPaths(draft.access, operation));
  const { text, touched } = editCanvasText(file.path, file.text, checked);
  return { ...file.save(text), touched };
}

export function withCanvasExtension(path: string): string {
  return isCanvasPath(path) ? path : `${path}.canvas`;
}

/** Obsidian shows a file only by its exact, whole path. A hidden file is refused just as a missing one is. */
async function withRealPaths(access: Access, operation: CanvasOperation): Promise<CanvasOperation> {
  async function realPath(given: string): Promise<string> {
    for (const path of [given, withNoteExtension(given)]) {
      const entry = await access.entryIfAny(path);
      if (entry?.kind === "file") return entry.path;
    }
    if (mediaTypeOf(given)) throw noFileAt(given);
    if (!given.includes("#")) throw await access.notFound(given, "A file node needs the whole path of a file.");
    throw new VaultError("not_found", `No file at ${given}. Give a #Heading as subpath, apart from file.`);
  }
  const { file, background } = operation;
  return {
    ...operation,
    ...(file !== undefined && { file: await realPath(file) }),
    ...(background && { background: await realPath(background) }),
  };
}
