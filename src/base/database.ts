import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { errorCode, errorMessage, SetupError } from "./errors.js";
import { packagePath } from "./package.js";
import { ensurePrivateFile, placePrivateFile } from "./private-files.js";
import { shellWord } from "./shell-word.js";

export type Database = Sqlite.Database;

const BUSY_TIMEOUT_MS = 10_000;
/** Checking reads the whole file at every start. In a larger one, damage shows as an error when it is met. */
const MAX_CHECKED_BYTES = 32 * 1024 * 1024;

/** Its native part fits one major version of Node, and is missing if npm skipped install scripts. */
export function requireSqlite(): void {
  try {
    new Sqlite(":memory:").close();
  } catch (cause) {
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    // Unlike npm rebuild, this runs the script whatever npm's settings say about dependencies' scripts.
    const command = `npm run install --prefix ${shellWord(folder)}`;
    throw new SetupError(`SQLite is not built for this Node (${process.version}). Build it with: ${command}`, {
      cause,
    });
  }
}

/** Opens a private SQLite file that other processes may be opening at the same moment. */
export function openSharedDatabase(file: string): Database {
  ensurePrivateFile(file);
  const db = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  // Switching to WAL upgrades a lock, for which SQLite reports "busy" instead of waiting.
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      db.pragma("journal_mode = WAL");
      return db;
    } catch (error) {
      if (errorCode(error) === "SQLITE_BUSY" && Date.now() < deadline) continue;
      db.close();
      throw error;
    }
  }
}

/** Opens a database whose commits survive a power cut, at the newest version in `migrations/<name>`. */
export function openDurableDatabase(file: string, name: "oauth" | "history"): Database {
  requireSqlite();
  let db: Database | undefined;
  try {
    // SQLite takes an empty file for a new database. Ours gets its name with its first page, so empty means damaged.
    if (!existsSync(file)) placePrivateFile(file, (draft) => openSharedDatabase(draft).close());
    const { size } = statSync(file);
    if (size === 0) throw new Error("it is empty. Restore it, or delete it to start afresh");
    db = openSharedDatabase(file);
    checkIntact(db, size);
    db.pragma("synchronous = FULL");
    migrate(db, packagePath(`migrations/${name}`));
    return db;
  } catch (error) {
    db?.close();
    throw new SetupError(`Cannot open the ${name} database at ${file}: ${errorMessage(error)}.`, { cause: error });
  }
}

export function checkIntact(db: Database, bytes: number): void {
  if (bytes <= MAX_CHECKED_BYTES && db.pragma("quick_check(1)", { simple: true }) !== "ok") {
    throw new Error("it is damaged. Restore it, or move it away to start afresh");
  }
}

function migrate(db: Database, folder: string): void {
  const scripts = readdirSync(folder)
    .filter((name) => name.endsWith(".sql"))
    .sort();
  db.transaction(() => {
    const applied = db.pragma("user_version", { simple: true }) as number;
    if (applied > scripts.length) throw new Error("a newer Vaultgate wrote it, so upgrade this one");
    for (const script of scripts.slice(applied)) db.exec(readFileSync(join(folder, script), "utf8"));
    if (applied < scripts.length) db.pragma(`user_version = ${scripts.length}`);
  }).immediate();
}
