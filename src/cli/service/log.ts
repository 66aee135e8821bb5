import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { ensurePrivateFile } from "../../base/private-files.js";

export const ROTATE_AT_BYTES = 5 * 1024 * 1024;
const OLD_FILES_KEPT = 3;

/** The messages by which `install` and `status` learn how a start went. */
export const STARTING = "the service is starting";
export const STARTED = "the service is running";
export const FAILED = "the service failed";

export interface Outcome {
  time: string;
  msg: typeof STARTING | typeof STARTED | typeof FAILED;
  /** Why it failed. */
  reason?: string;
}

/** It depends on no setting, so that a start which fails over the settings is logged too. */
export function defaultLogFile(): string {
  return join(envPaths("vaultgate", { suffix: "" }).log, "vaultgate.log");
}

/** Each line is written at once, so a crash loses none, and by name, so the file may be deleted meanwhile. */
export function rotatingLog(file: string): { write(line: string): void } {
  const numbered = (age: number) => (age === 0 ? file : `${file}.${age}`);
  return {
    write(line) {
      try {
        ensurePrivateFile(file);
        if (statSync(file).size >= ROTATE_AT_BYTES) {
          for (let age = OLD_FILES_KEPT - 1; age >= 0; age--)
            if (existsSync(numbered(age))) renameSync(numbered(age), numbered(age + 1));
        }
        appendFileSync(file, line, { mode: 0o600 });
      } catch {
        // A full disk must not stop the server. systemd's journal takes the line instead.
        process.stderr.write(line);
      }
    },
  };
}

/** How the latest start went, if the log still says. */
export function latestOutcome(file: string): Outcome | undefined {
  const endings = [STARTING, STARTED, FAILED].map((message) => `"msg":"${message}"}`);
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const line = lines.findLast((each) => endings.some((ending) => each.endsWith(ending)));
  // A line that a full disk cut short runs on into the next.
  return line === undefined ? undefined : JSON.parse(line.slice(line.lastIndexOf('{"level"')));
}
