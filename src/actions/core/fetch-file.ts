import { extensionOf, mediaTypeOf, noFileAt, viewableImageType } from "../../vault/attachments.js";
import { VaultError } from "../../vault/errors.js";
import { MAX_NOTE_BYTES, revisionOf } from "../../vault/store/note-bytes.js";
import type { ActionContext } from "../action.js";
import { excerpt, noteDocument, type Window } from "../document.js";
import { readTextFile } from "./fetch-source.js";

/** In base64 this is just under 5 MB, the most that Claude takes for one image. */
const MAX_IMAGE_BYTES = 3.5 * 2 ** 20;
const TEXT_EXTENSIONS = ["canvas", "svg", "base", "txt", "csv"];
const UNKNOWN_TYPE = "application/octet-stream";
const UNREADABLE =
  "Its content cannot be shown: only notes, canvases, bases, TXT and CSV files, and PNG, JPEG, GIF, WebP and SVG " +
  "images can. " +
  "url opens it in Obsidian.";

/** Text comes as text, an image as an image, and any other file as a description. */
export async function fileDocument(context: ActionContext, path: string, window: Window) {
  if (TEXT_EXTENSIONS.includes(extensionOf(path))) {
    const file = await readTextFile(context.vault, path);
    const part = excerpt(context.noteId(file.path), file.text, window);
    return noteDocument(context, file, part, { mimeType: mediaTypeOf(path) });
  }
  if (window.offset > 0) throw new VaultError("invalid_input", `${path} is not text. Leave offset out.`);
  const file = await context.vault.withAccess((access) => access.fileIfAny(path)).catch(refuseLarge(path));
  if (!file) throw noFileAt(path);

  const { bytes } = file;
  const imageType = viewableImageType(bytes);
  const mimeType = imageType ?? mediaTypeOf(path) ?? UNKNOWN_TYPE;
  const facts = `${file.path} (${mimeType}, ${sizeOf(bytes.length)})`;
  if (imageType && bytes.length > MAX_IMAGE_BYTES) {
    const advice = "Its owner can save a smaller copy.";
    throw new VaultError(
      "too_large",
      `${facts} is past the limit of ${sizeOf(MAX_IMAGE_BYTES)} for an image. ${advice}`,
    );
  }
  const text = imageType ? `The image ${facts}.` : `The attachment ${facts}. ${UNREADABLE}`;
  const stored = { ...file, text, revision: revisionOf(bytes) };
  const document = noteDocument(
    context,
    stored,
    { text, data: { truncated: false } },
    { mimeType, size: bytes.length },
  );
  return { ...document, image: imageType ? { bytes, mimeType } : undefined };
}

function refuseLarge(path: string) {
  return (error: unknown): never => {
    if (!(error instanceof VaultError && error.code === "too_large")) throw error;
    const facts = `${path} (${mediaTypeOf(path) ?? UNKNOWN_TYPE}, over ${sizeOf(MAX_NOTE_BYTES)})`;
    throw new VaultError("too_large", `${facts} is too large to read. Its owner can open it in Obsidian.`);
  };
}

function sizeOf(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} bytes`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}
