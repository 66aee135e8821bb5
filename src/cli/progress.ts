import type { Log } from "../base/log.js";

const LOG_EVERY_MS = 2000;

/** Shows a first indexing: on one line that redraws itself in a terminal, and now and then in a log. */
export function indexProgress(log: Log): (vault: string, done: number, total: number) => void {
  let loggedAt = Date.now();
  return (vault, done, total) => {
    if (process.stderr.isTTY) {
      // The cursor goes back to the start, so a log line that comes meanwhile overwrites this one.
      process.stderr.write(`\x1b[K${done < total ? `Indexing ${vault}: ${done} of ${total} files and folders` : ""}\r`);
    } else if (Date.now() - loggedAt >= LOG_EVERY_MS) {
      loggedAt = Date.now();
      log.info({ vault, done, total }, "indexing");
    }
  };
}
