import { randomUUID } from "node:crypto";
import type { Database } from "../../base/database.js";
import { isAtOrUnder } from "../area.js";
import { InDoubtError, VaultError } from "../errors.js";
import { diskFailure } from "../store/failures.js";
import type { Store } from "../store/store.js";
import { applyAll, type PreparedChange, prepare } from "./apply.js";
import { type Change, changedPaths } from "./change.js";
import { journalIn, type NewWrite, type PendingWrite } from "./journal.js";
import { openWriteLock } from "./lock.js";
import { type RecoveryParts, rollBack, settlePending } from "./recovery.js";
import { type RequestKey, requestsIn } from "./requests.js";
import { type Retention, retentionIn } from "./retention.js";

const MAX_ATTEMPTS = 6;
/** After this many tries against a program that keeps appending, write around its text instead of starting again. */
const STRICT_ATTEMPTS = 2;
const SETTLE_AGAIN_MS = 30_000;

export interface Plan<T> {
  store: Store;
  changes: Change[];
  undoes?: string;
  result: T;
}

export interface WriteOptions<T> {
  /** Whose share of the history the write takes. The owner, who has none, is never refused for lack of room. */
  author?: string;
  /** With the same key, a call is made once and its result repeated. The result has to be plain JSON. */
  once?: Omit<RequestKey, "author">;
  /** What the write log is to say. */
  describe?(result: T, writeId: string, notePaths: string[]): unknown;
}

export interface Written<T> {
  result: T;
  /** Absent when there was nothing to change. */
  writeId?: string;
  /** This is the result of an earlier call with the same key. */
  isRepeat?: true;
}

/** The write log hears of this write from the journal, so its caller must not record it as well. */
export class InterruptedWriteError extends VaultError {}

export const OWNER = "owner";

export type Writer = Awaited<ReturnType<typeof openWriter>>;

/** The one path by which notes change. docs/architecture.md walks through it. */
export async function openWriter(
  db: Database,
  options: Omit<RecoveryParts, "journal"> & { lockFolder: string; retention: Retention },
) {
  const { writeLog, log } = options;
  const journal = journalIn(db);
  const requests = requestsIn(db);
  const retention = retentionIn(db, options.retention);
  const lock = openWriteLock(options.lockFolder);
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  /** A write that has to wait is looked at again, so that it does not stay half made until the next one comes. */
  async function settle(): Promise<PendingWrite[]> {
    const waiting = await settlePending({ ...options, journal });
    if (waiting.length > 0) settleLater();
    return waiting;
  }

  function settleLater(): void {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(() => lock.hold(settle).catch(settleLater), SETTLE_AGAIN_MS).unref();
  }

  function inHistory(work: () => void): void {
    try {
      db.transaction(work).immediate();
    } catch (error) {
      throw diskFailure(error, "write", "the history that every write needs");
    }
  }

  /** `plan` reads the store and works out the changes. It runs again if another program changes a note meanwhile. */
  async function write<T>(
    plan: () => Promise<Plan<T>>,
    { author = OWNER, once, describe }: WriteOptions<T>,
  ): Promise<Written<T>> {
    await writeLog.checkWritable().catch(refuseUnrecorded);
    const unsettled = await settle();
    const key = once && { ...once, author };
    const earlier = key && requests.recall(key);
    if (earlier) return { ...(earlier as Written<T>), isRepeat: true };
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const { store, changes, undoes, result } = await plan();
      const { root } = store;
      if (changes.length === 0) {
        if (key) inHistory(() => requests.remember(key, result));
        return { result };
      }
      const notePaths = changedPaths(changes);
      checkNotWaiting(unsettled, root, notePaths);
      const id = randomUUID();
      const record = describe?.(result, id, notePaths) ?? null;
      const entry = { id, startedAt: Date.now(), root, author, undoes, record, changes: changes.map(prepare) };
      inHistory(() => {
        retention.expire();
        journal.begin(entry);
        if (author !== OWNER) retention.makeRoom(author);
        if (key) requests.remember(key, result, id);
      });
      if (await commit(store, entry, attempt > STRICT_ATTEMPTS)) return { result, writeId: id };
    }
    throw new VaultError("conflict", "Another program keeps changing the note. Nothing was written; try again.");
  }

  /** Returns false if another program changed one of the notes first; none has then been changed. */
  async function commit(
    store: Store,
    entry: NewWrite & { changes: PreparedChange[] },
    allowAppended: boolean,
  ): Promise<boolean> {
    const changes: PreparedChange[] = entry.changes;
    const touched = new Set<PreparedChange>();
    try {
      await applyAll(store, changes, allowAppended, touched);
      if (touched.size === changes.length && entry.record !== null)
        await writeLog.add(entry.record, true).catch(refuseUnrecorded);
    } catch (error) {
      await abandon(store, entry, touched, error);
      throw error;
    }
    if (touched.size < changes.length) return abandon(store, entry, touched).then(() => false);
    closeEntry(entry.id, () => journal.end(entry.id, { made: true, keepSplices: false }));
    return true;
  }

  async function abandon(store: Store, { id }: NewWrite, touched: Set<PreparedChange>, cause?: unknown): Promise<void> {
    const splices = [...touched].map(({ splice }) => splice);
    // Nothing more is sent after a change that is in doubt, since it could arrive first.
    const outcome = cause instanceof InDoubtError ? cause : await rollBack(store, splices).catch((error) => error);
    if (outcome === true) return closeEntry(id, () => journal.discard(id));
    if (outcome instanceof InDoubtError) {
      closeEntry(id, () => journal.doubt(id, Date.now() + store.lateWriteMs));
      settleLater();
      const advice = "Wait a minute, then fetch the note, or repeat the call with the same requestId.";
      throw new InterruptedWriteError(
        "unavailable",
        `Obsidian did not confirm the write, and may still make it. ${advice}`,
      );
    }
    const message = "The write was interrupted and may be partly made. Fetch the note before you try again.";
    await settle();
    throw new InterruptedWriteError("unavailable", message, { cause });
  }

  /** The notes are already as they should be, so a failure here changes no answer. The next write settles the entry. */
  function closeEntry(writeId: string, close: () => void): void {
    try {
      close();
    } catch (err) {
      log.error({ writeId, err }, "could not close a journal entry");
    }
  }

  await lock.hold(settle);
  return {
    write: <T>(plan: () => Promise<Plan<T>>, how: WriteOptions<T>) => lock.hold(() => write(plan, how)),
    followWrites: journal.followWrites,
    close() {
      closed = true;
      clearTimeout(timer);
      return lock.close();
    },
  };
}

function checkNotWaiting(unsettled: PendingWrite[], root: string, paths: string[]): void {
  const waiting = unsettled.filter((write) => write.root === root).flatMap((write) => write.splices);
  const blocked = changedPaths(waiting).flatMap((held) =>
    paths.filter((path) => isAtOrUnder(path, held) || isAtOrUnder(held, path)),
  )[0];
  if (!blocked) return;
  const reason = `An interrupted write to ${blocked} could not be settled yet`;
  throw new VaultError("unavailable", `${reason}. Nothing was written. Try again in a minute, or tell the owner.`);
}

function refuseUnrecorded(cause: unknown): never {
  const message = "The audit log cannot be written, so the write was not made. Tell the owner.";
  throw new VaultError("unavailable", message, { cause });
}
