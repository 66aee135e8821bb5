import { fstatSync, read } from "node:fs";
import { promisify } from "node:util";

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** Yields a file's lines from the last to the first, reading only as far back as the caller goes. */
export async function* linesFromEnd(fd: number): AsyncGenerator<string> {
  let rest = Buffer.alloc(0);
  for (let position = fstatSync(fd).size; position > 0; ) {
    const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, position));
    position -= chunk.length;
    await promisify(read)(fd, chunk, 0, chunk.length, position);
    rest = Buffer.concat([chunk, rest]);
    for (let at = rest.lastIndexOf(NEWLINE); at !== -1; at = rest.lastIndexOf(NEWLINE)) {
      yield rest.toString("utf8", at + 1);
      rest = rest.subarray(0, at);
    }
  }
  yield rest.toString("utf8");
}
