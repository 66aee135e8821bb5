import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Log } from "../../base/log.js";
import { VaultError } from "../errors.js";
import { diskFailure } from "../store/failures.js";
import { reachRoot } from "../store/locate.js";
import { createFile, createFolder, rewriteFile } from "../store/write.js";
import { type Change, recordChange } from "./change.js";
import { type JournalEntry, openJournal } from "./journal.js";
import { openWriteLock } from "./lock.js";
import { hasLanded, progressOf, rollBack, settlePending } from "./recovery.js";
import type { WriteLog } from "./write-log.js";

const MAX_ATTEMPTS = 6;
/** After this many tries against a program that keeps appending, write around its text instead of starting again. */
const STRICT_ATTEMPTS = 2;

export interface WriteRequest<T> {
  root: string;
  /** Reads the store and works out the changes. It runs again if another program changes a note meanwhile. */
  plan(): Promise<{ changes: Change[]; result: T }>;
  author?: string;
  /** What the write log is to say. */
  describe?(result: T, writeId: string, paths: string[]): unknown;
}

/** `writeId` is absent when there was nothing to change. */
export type Written<T> = { result: T; writeId?: string };

export type Writer = Awaited<ReturnType<typeof openWriter>>;

/** The one path by which notes change. docs/architecture.md walks through it. */
export async function openWriter(stateDir: string, writeLog: WriteLog, log: Log) {
  const journal = openJournal(join(stateDir, "history.db"));
  const lock = openWriteLock(stateDir);

  async function write<T>({ root: givenRoot, plan, author, describe }: WriteRequest<T>): Promise<Written<T>> {
    await writeLog.checkWritable().catch(refuseUnrecorded);
    const unsettled = await settlePending(journal, writeLog, log);
    const root = await reachRoot(givenRoot);
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { changes, result } = await plan();
      if (changes.length === 0) return { result };
      checkNotWaiting(unsettled, root, changes);
      const id = randomUUID();
      const record =
        describe?.(
          result,
          id,
          changes.map(({ path }) => path),
        ) ?? null;
      const entry = { id, startedAt: Date.now(), root, author: author ?? null, record, changes: [] };
      if (await commit(entry, changes, attempt > STRICT_ATTEMPTS)) return { result, writeId: id };
    }
    throw new VaultError("conflict", "Another program keeps changing the note. Nothing was written; try again.");
  }

  /** Returns false if another program changed one of the notes first; none has then been changed. */
  async function commit(entry: JournalEntry, changes: Change[], allowAppended: boolean): Promise<boolean> {
    const recorded = changes.map(recordChange);
    try {
      journal.begin({ ...entry, changes: recorded });
    } catch (error) {
      throw diskFailure(error, "write", "the history that every write needs");
    }
    let begun = 0;
    try {
      for (const change of changes) {
        begun++;
        if (await apply(entry.root, change, allowAppended)) continue;
        begun--;
        break;
      }
      if (begun === changes.length && entry.record !== null) {
        await writeLog.add(entry.record, true).catch(refuseUnrecorded);
      }
    } catch (error) {
      await abandon({ ...entry, changes: recorded.slice(0, begun) }, error);
      throw error;
    }
    if (begun < changes.length) {
      await abandon({ ...entry, changes: recorded.slice(0, begun) });
      return false;
    }
    try {
      journal.finish(entry.id, { made: true, keepOriginals: false });
    } catch (error) {
      // The write is on disk and in the write log, so it stands, and the next one settles this entry.
      log.error({ writeId: entry.id, err: error }, "could not close a journal entry");
    }
    return true;
  }

  async function abandon({ id, root, changes }: JournalEntry, cause?: unknown): Promise<void> {
    if (await rollBack(root, changes).catch(() => false)) return journal.discard(id);
    const message = "The write was interrupted and may be partly made. Fetch the note before you try again.";
    throw new VaultError("unavailable", message, { cause });
  }

  await lock.hold(() => settlePending(journal, writeLog, log));
  return {
    write: <T>(request: WriteRequest<T>): Promise<Written<T>> => lock.hold(() => write(request)),
    followWrites: journal.followWrites,
    async close(): Promise<void> {
      await lock.close();
      journal.close();
    },
  };
}

async function apply(root: string, change: Change, allowAppended: boolean): Promise<boolean> {
  const file = join(root, change.path);
  try {
    if (change.kind === "folder") return await createFolder(file).then(() => true);
    const outcome = await (change.kind === "create"
      ? createFile(file, change.after)
      : rewriteFile(file, { ...change, allowAppended }));
    return outcome === "replaced" ? hasLanded(await progressOf(root, recordChange(change))) : outcome === "written";
  } catch (error) {
    throw diskFailure(error, "write", change.path);
  }
}

function checkNotWaiting(unsettled: JournalEntry[], root: string, changes: Change[]): void {
  const waiting = unsettled.filter((entry) => entry.root === root).flatMap((entry) => entry.changes);
  const blocked = changes.find(({ path }) => waiting.some((change) => change.path === path));
  if (!blocked) return;
  const reason = `An interrupted write to ${blocked.path} could not be settled yet`;
  throw new VaultError("unavailable", `${reason}. Nothing was written. The server's log tells the owner why.`);
}

function refuseUnrecorded(cause: unknown): never {
  const message = "The audit log cannot be written, so the write was not made. Tell the owner.";
  throw new VaultError("unavailable", message, { cause });
}
