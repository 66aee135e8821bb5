import { availableParallelism } from "node:os";
import { pathsAt, readVersion, stampAt, typeAt } from "./disk-entries.js";
import { readAhead } from "./read-ahead.js";
import type { Scanner } from "./scanner.js";

/** Fewer files are read before a second thread is up to speed. */
const WORTH_A_THREAD = 1000;

export function diskScanner(root: string): Scanner {
  return {
    async survey(path) {
      const unlisted: string[] = [];
      return { paths: pathsAt(root, path, unlisted), stampAt: (entry) => stampAt(root, entry), unlisted };
    },
    typesAt: async (paths) => paths.map((path) => typeAt(root, path)),
    // Files are read or checked inside the transaction, so of two processes the later commit holds the later text.
    read: (paths, take) =>
      paths.length >= WORTH_A_THREAD && availableParallelism() > 1
        ? readAhead(root, paths, take)
        : take(paths, (path) => readVersion(root, path)),
  };
}
