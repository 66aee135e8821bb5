import { errorCode } from "../../base/errors.js";
import { VaultError } from "../errors.js";

/** Only these mean that nothing is there. An unreadable file is never treated as absent or empty. */
export function isMissing(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error) ?? "");
}

export function undefinedIfMissing(error: unknown): undefined {
  if (isMissing(error)) return undefined;
  throw error;
}

/** Words a system error for the caller. Its own message is left out, as that holds a host path. */
export function diskFailure(error: unknown, verb: "read" | "write", path: string): VaultError {
  if (error instanceof VaultError) return error;
  const code = errorCode(error) ?? "unknown error";
  const options = { cause: error };
  if (verb === "write" && ["EACCES", "EPERM", "EROFS"].includes(code)) {
    return new VaultError("forbidden", `${path} is read-only on the owner's disk. Nothing was written.`, options);
  }
  const reason = ["ENOSPC", "EDQUOT", "SQLITE_FULL"].includes(code) ? "the disk is full" : code;
  return new VaultError("unavailable", `Could not ${verb} ${path} (${reason}). Try later, or tell the owner.`, options);
}
