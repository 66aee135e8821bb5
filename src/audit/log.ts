import { type FileHandle, open } from "node:fs/promises";
import { ensurePrivateFile } from "../base/private-files.js";
import type { Scope } from "../base/scopes.js";
import { linesFromEnd } from "./lines-from-end.js";

/** One line of the log. It is a stored format: add fields, and never change or drop one. */
export interface AuditEntry {
  time: string;
  action: string;
  clientId: string;
  scopes: readonly Scope[];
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
}

export type AuditLog = ReturnType<typeof auditLog>;

/** The file is opened for each use, so the owner may move or delete it while the server runs. */
export function auditLog(path: string) {
  async function withFile<T>(use: (file: FileHandle) => Promise<T>): Promise<T> {
    ensurePrivateFile(path);
    const file = await open(path, "a+", 0o600);
    try {
      return await use(file);
    } finally {
      await file.close();
    }
  }

  const append = (entry: AuditEntry): Promise<void> =>
    withFile(async (file) => {
      // A crash or a full disk can leave half a line, which must not swallow this one.
      const separator = (await endsMidLine(file)) ? "\n" : "";
      await file.appendFile(`${separator}${JSON.stringify(entry)}\n`);
      await file.datasync();
    });

  /** Entries from the newest backwards, until `isEnough` says so of the last one read. */
  const readBack = (isEnough: (entry: AuditEntry, count: number) => boolean): Promise<AuditEntry[]> =>
    withFile(async (file) => {
      const entries: AuditEntry[] = [];
      for await (const line of linesFromEnd(file)) {
        const entry = parseEntry(line);
        if (entry && isEnough(entry, entries.push(entry))) break;
      }
      return entries;
    });

  return {
    append,
    readBack,
    recent: (limit: number): Promise<AuditEntry[]> => readBack((_, count) => count >= limit),
    checkWritable: (): Promise<void> =>
      withFile(async (file) => {
        if (!(await file.stat()).isFile()) throw new Error("it is not a regular file");
      }),
  };
}

async function endsMidLine(file: FileHandle): Promise<boolean> {
  const { size } = await file.stat();
  if (size === 0) return false;
  const { buffer } = await file.read(Buffer.alloc(1), 0, 1, size - 1);
  return buffer.toString() !== "\n";
}

function parseEntry(line: string): AuditEntry | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
