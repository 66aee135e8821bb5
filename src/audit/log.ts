import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ensurePrivateFile } from "../base/private-files.js";
import type { Scope } from "../base/scopes.js";
import { syncData, syncFolder } from "../base/sync.js";
import { linesFromEnd } from "./lines-from-end.js";
import { ROTATE_AT_BYTES, rotate, rotatedFiles } from "./rotation.js";

/** One line of the log. It is a stored format: add fields, and never change or drop one. */
export interface AuditEntry {
  time: string;
  action: string;
  clientId: string;
  scopes: readonly Scope[];
  /** The scope that the call needed. */
  needed: Scope;
  vault: string | null;
  targetPath: string | null;
  mode: string | null;
  resultPath: string | null;
  status: "ok" | "error" | "denied";
  writeId: string | null;
  inputSummary: Record<string, unknown>;
  /** The error's code, or `interrupted` for a write that a crash cut short and that was taken back. */
  error?: string;
  /** Every note changed, when there were several. */
  paths?: string[];
  /** For a call that repeated a requestId: the write whose result it got. Nothing was written again. */
  repeatOf?: string;
}

export type AuditLog = ReturnType<typeof auditLog>;

/** The file is opened for each use, so the owner may move or delete it while the server runs. */
export function auditLog(path: string) {
  function withLog<T>(use: (fd: number) => T | Promise<T>): Promise<T> {
    return withFile(() => {
      ensurePrivateFile(path);
      return openSync(path, "a+", 0o600);
    }, use);
  }

  async function append(entry: AuditEntry): Promise<void> {
    const size = await withLog(async (fd) => {
      const { size } = fstatSync(fd);
      // A crash or a full disk can leave half a line, which must not swallow this one.
      writeFileSync(fd, `${endsMidLine(fd, size) ? "\n" : ""}${JSON.stringify(entry)}\n`);
      await syncData(fd);
      // A new file is durable only once its folder is.
      if (size === 0) await syncFolder(dirname(path));
      return size;
    });
    // The entry is safe either way. If another process did not just rotate, the next entry tries again.
    if (size >= ROTATE_AT_BYTES) await rotate(path).catch(() => {});
  }

  /** Entries from the newest backwards, through rotated files too, until `isEnough` says so of the last one read. */
  async function readBack(isEnough: (entry: AuditEntry, count: number) => boolean): Promise<AuditEntry[]> {
    const entries: AuditEntry[] = [];
    async function readAllOf(fd: number): Promise<boolean> {
      for await (const line of linesFromEnd(fd)) {
        const entry = parseEntry(line);
        if (entry && isEnough(entry, entries.push(entry))) return false;
      }
      return true;
    }
    if (!(await withLog(readAllOf))) return entries;
    for (const earlier of await rotatedFiles(path)) {
      if (!(await withFile(() => openSync(earlier, "r"), readAllOf))) break;
    }
    return entries;
  }

  return {
    append,
    readBack,
    recent: (limit: number): Promise<AuditEntry[]> => readBack((_, count) => count >= limit),
    checkWritable: (): Promise<void> =>
      withLog((fd) => {
        if (!fstatSync(fd).isFile()) throw new Error("it is not a regular file");
      }),
  };
}

async function withFile<T>(open: () => number, use: (fd: number) => T | Promise<T>): Promise<T> {
  const fd = open();
  try {
    return await use(fd);
  } finally {
    closeSync(fd);
  }
}

function endsMidLine(fd: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(fd, last, 0, 1, size - 1) === 1 && last.toString() !== "\n";
}

function parseEntry(line: string): AuditEntry | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
