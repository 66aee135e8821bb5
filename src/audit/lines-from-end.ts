import type { FileHandle } from "node:fs/promises";

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** Yields a file's lines from the last to the first, reading only as far back as the caller goes. */
export async function* linesFromEnd(file: FileHandle): AsyncGenerator<string> {
  let rest = Buffer.alloc(0);
  for (let position = (await file.stat()).size; position > 0; ) {
    const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, position));
    position -= chunk.length;
    await file.read(chunk, 0, chunk.length, position);
    rest = Buffer.concat([chunk, rest]);
    for (let at = rest.lastIndexOf(NEWLINE); at !== -1; at = rest.lastIndexOf(NEWLINE)) {
      yield rest.toString("utf8", at + 1);
      rest = rest.subarray(0, at);
    }
  }
  yield rest.toString("utf8");
}
