import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { checkIntact } from "../base/database.js";
import { MINUTE } from "../base/durations.js";
import { errorMessage } from "../base/errors.js";
import type { Context } from "./context.js";

/**
 * Tells whether the database on disk is still the one in use, and sound. The server's own connection would go on
 * answering from its cache. Anyone may ask for /health, so the file is read only when it changes, or once a minute.
 */
export function createStoreCheck({ settings: { storePath }, log, now }: Context): () => boolean {
  const identify = () => statSync(storePath, { bigint: true, throwIfNoEntry: false });
  const opened = identify();
  let last = { version: "", isSound: true };

  function check(file: ReturnType<typeof identify>): void {
    if (file?.ino !== opened?.ino) throw new Error("it was removed or replaced. Restart the server");
    // Opening an empty file would discard its write-ahead log.
    if (!file?.size) throw new Error("it is empty");
    const db = new Sqlite(storePath, { readonly: true });
    try {
      checkIntact(db, Number(file.size));
    } finally {
      db.close();
    }
  }

  return () => {
    const file = identify();
    const version = [file?.ino, file?.size, file?.mtimeNs, Math.floor(now() / MINUTE)].join();
    if (version === last.version) return last.isSound;
    try {
      check(file);
      last = { version, isSound: true };
    } catch (error) {
      if (last.isSound) log.error({ reason: errorMessage(error) }, "the OAuth database is damaged");
      last = { version, isSound: false };
    }
    return last.isSound;
  };
}
