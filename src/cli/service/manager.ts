import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { errorCode, errorMessage, SetupError } from "../../base/errors.js";

/** Long enough that a start which always fails costs next to nothing. */
export const RESTART_SECONDS = 15;
const COMMAND_TIMEOUT_MS = 45_000;

/** What the service runs. None of it is secret. */
export interface Launch {
  command: string[];
  environment: Record<string, string>;
}

/** `retrying` is between a failure and the next start. */
export type RunState = "running" | "retrying" | "stopped";

/** systemd or launchd, for this user's own services. */
export interface Manager {
  /** The unit or property list. */
  file: string;
  describe(launch: Launch): string;
  /** Reads back the command in what `describe` wrote. */
  commandIn(description: string): string[];
  /** Throws if the manager cannot be reached. */
  state(): Promise<RunState>;
  /** Takes up the file and starts afresh, now and at each login. */
  start(): Promise<void>;
  /** Stops it for good, and calls `removeFile` at the right moment. */
  remove(removeFile: () => void): Promise<void>;
  /** Does what it can to keep the service running after the owner logs out. */
  outlastLogin?(): Promise<void>;
  /** What could still keep it from running unattended. */
  cautions(): Promise<string[]>;
}

/** Gives what the program printed. Its arguments pass through no shell. */
export async function ask(program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { timeout: COMMAND_TIMEOUT_MS })).stdout;
  } catch (cause) {
    const { stderr, killed } = cause as { stderr?: string; killed?: boolean };
    const report = killed ? "it did not answer" : stderr?.trim() || errorMessage(cause);
    const reason = errorCode(cause) === "ENOENT" ? `${program} is not installed` : report.replace(/\s+/g, " ");
    throw new SetupError(`"${program} ${args.join(" ")}" failed: ${reason.replace(/\.$/, "")}.`, { cause });
  }
}
