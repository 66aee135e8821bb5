import { VaultError } from "./errors.js";
import { startsWithBytes } from "./store/note-bytes.js";

/** The kinds of file that Obsidian shows, and a few more that vaults often hold. */
const MEDIA_TYPES = new Map(
  Object.entries({
    png: "image/png",
    jpg: "image/jpeg",
    jpeg: "image/jpeg",
    gif: "image/gif",
    webp: "image/webp",
    svg: "image/svg+xml",
    avif: "image/avif",
    bmp: "image/bmp",
    heic: "image/heic",
    pdf: "application/pdf",
    mp3: "audio/mpeg",
    m4a: "audio/mp4",
    wav: "audio/wav",
    ogg: "audio/ogg",
    flac: "audio/flac",
    mp4: "video/mp4",
    mov: "video/quicktime",
    mkv: "video/x-matroska",
    webm: "video/webm",
    txt: "text/plain",
    csv: "text/csv",
    base: "application/yaml",
    json: "application/json",
    zip: "application/zip",
    canvas: "application/json",
  }),
);

/** The four that both ChatGPT and Claude can look at, each with the bytes that it has at given offsets. */
const SIGNATURES: [type: string, parts: Record<number, string>][] = [
  ["image/png", { 0: "\x89PNG\r\n\x1a\n" }],
  ["image/jpeg", { 0: "\xff\xd8\xff" }],
  ["image/gif", { 0: "GIF87a" }],
  ["image/gif", { 0: "GIF89a" }],
  ["image/webp", { 0: "RIFF", 8: "WEBP" }],
];

/** Lower case, without the dot; empty if the name has none. */
export function extensionOf(path: string): string {
  return /\.([a-z\d]{1,12})$/i.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function mediaTypeOf(path: string): string | undefined {
  return MEDIA_TYPES.get(extensionOf(path));
}

/** By content: pasted and downloaded images often have the wrong extension, and a model's API refuses a wrong type. */
export function viewableImageType(bytes: Buffer): string | undefined {
  const has = ([offset, text]: [string, string]) =>
    startsWithBytes(bytes.subarray(Number(offset)), Buffer.from(text, "latin1"));
  return SIGNATURES.find(([, parts]) => Object.entries(parts).every(has))?.[0];
}

export function noFileAt(path: string): VaultError {
  const advice = `list_notes finds files, with recursive and the extension ${extensionOf(path)}.`;
  return new VaultError("not_found", `No file at ${path}. ${advice}`);
}
