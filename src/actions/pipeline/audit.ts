import type { AuditEntry, AuditLog } from "../../audit/log.js";
import { MINUTE } from "../../base/durations.js";
import type { Caller, Scope } from "../../base/scopes.js";
import { sha256 } from "../../base/secrets.js";
import { MAX_PATH_CHARS } from "../../vault/paths.js";
import type { WriteLog } from "../../vault/writes/write-log.js";
import type { Action } from "../action.js";
import { shorten } from "../envelope.js";
import { isRecord } from "./validate.js";

/** How far out of order the lines of several processes, and a corrected clock, may put the log. */
const DISORDER_MS = 5 * MINUTE;

/** A call, with what the pipeline has learned of it so far. */
export interface Attempt {
  action: Action;
  caller: Caller;
  input: unknown;
  needed: Scope;
  vault?: string;
  target?: string;
  isUnaudited?: boolean;
}

type Verdict = Pick<AuditEntry, "status"> &
  Partial<Pick<AuditEntry, "resultPath" | "writeId" | "error" | "paths" | "repeatOf">>;

export function auditEntry({ action, caller, input, needed, vault, target }: Attempt, verdict: Verdict): AuditEntry {
  const given = isRecord(input) ? input : {};
  const targetPath = target ?? given.filePath;
  const mode = action.input.shape.mode?.safeParse(given.mode ?? undefined).data;
  return {
    time: new Date().toISOString(),
    action: action.name,
    clientId: caller.clientId,
    scopes: caller.scopes,
    needed,
    vault: vault ?? null,
    targetPath: typeof targetPath === "string" ? shorten(targetPath, MAX_PATH_CHARS) : null,
    mode: mode ?? null,
    ...verdict,
    resultPath: verdict.resultPath ?? null,
    writeId: verdict.writeId ?? null,
    inputSummary: summarize(action, given),
  };
}

/** Names, sizes and hashes. Unknown arguments are left out, as even their names could be a note's text. */
function summarize(action: Action, given: Record<string, unknown>): Record<string, unknown> {
  const names = Object.keys(action.input.shape).filter((name) => (given[name] ?? null) !== null);
  return Object.fromEntries(names.map((name) => [name, measure(given[name])]));
}

function measure(value: unknown): unknown {
  if (typeof value === "string") return { chars: value.length, sha256: sha256(value).toString("hex", 0, 8) };
  return typeof value === "object" ? { items: Object.keys(value ?? {}).length } : value;
}

/** The audit log as the write path needs it. */
export function asWriteLog(audit: AuditLog): WriteLog {
  return {
    checkWritable: audit.checkWritable,
    add(record, made) {
      // After a crash this may be much later, and `recall` relies on the lines being in order of time.
      const entry = { ...(record as AuditEntry), time: new Date().toISOString() };
      return audit.append(made ? entry : { ...entry, status: "error", resultPath: null, error: "interrupted" });
    },
    async recall(writeId, startedAt) {
      const isOlder = (entry: AuditEntry) => Date.parse(entry.time) < startedAt - DISORDER_MS;
      const last = (await audit.readBack((entry) => entry.writeId === writeId || isOlder(entry))).at(-1);
      return last?.writeId === writeId ? last.status === "ok" : undefined;
    },
  };
}
