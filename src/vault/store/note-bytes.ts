import { isUtf8 } from "node:buffer";
import { sha256 } from "../../base/secrets.js";
import { VaultError } from "../errors.js";

export const MAX_NOTE_BYTES = 10 * 1024 * 1024;

export function checkNoteSize(path: string, bytes: number): void {
  if (bytes > MAX_NOTE_BYTES) {
    throw new VaultError("too_large", `${path} is past the limit of 10 MB for one note. Use another note.`);
  }
}

/** The text as stored, BOM included. Other encodings are refused, since writing them back would ruin them. */
export function decodeNote(path: string, bytes: Buffer): string {
  if (!isUtf8(bytes)) {
    throw new VaultError("invalid_input", `${path} is not UTF-8 text. Its owner can save it again as UTF-8.`);
  }
  return bytes.toString("utf8");
}

export function revisionOf(bytes: Uint8Array): string {
  return sha256(bytes).toString("hex", 0, 8);
}

export function startsWithBytes(bytes: Buffer, prefix: Buffer): boolean {
  return bytes.subarray(0, prefix.length).equals(prefix);
}

export function commonPrefixLength(a: Buffer, b: Buffer): number {
  const most = Math.min(a.length, b.length);
  if (a.compare(b, 0, most, 0, most) === 0) return most;
  let length = 0;
  while (a[length] === b[length]) length++;
  return length;
}
