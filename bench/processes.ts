import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage } from "../src/base/errors.js";

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** Its working and home folder, so that it finds no settings and leaves nothing behind. */
  state: string;
  timeoutMs: number;
}

/** The processes to end if the run is cut short. */
export const running = new Set<{ readonly pid?: number | null }>();

export const logOf = (state: string) => join(state, "output.log");

export function spawnOptions({ env, state }: Launch) {
  return { cwd: state, env: { PATH: process.env.PATH ?? "", HOME: state, ...env } };
}

/** Adds the program's own last words to an error. */
export function withOutput(error: unknown, { state }: Launch): Error {
  const lines = readFileSync(logOf(state), "utf8").trim().split("\n").slice(-30);
  const last = lines.findLast((line) => /error/i.test(line)) ?? lines.at(-1);
  return new Error(`${errorMessage(error)}${last ? ` (its output: ${last})` : ""}`);
}

export function start(launch: Launch) {
  const log = openSync(logOf(launch.state), "a");
  const child = spawn(launch.command, launch.args, { ...spawnOptions(launch), stdio: ["ignore", log, log] });
  closeSync(log);
  running.add(child);
  const ended = once(child, "exit")
    .then(([code, signal]) => `ended with ${signal ?? code}`, errorMessage)
    .finally(() => running.delete(child));
  async function stop(): Promise<void> {
    child.kill();
    const timer = setTimeout(() => child.kill("SIGKILL"), 5000);
    await ended;
    clearTimeout(timer);
  }

  return {
    pid: child.pid,
    stop,
    async finished(): Promise<void> {
      const outcome = await Promise.race([ended, sleep(launch.timeoutMs, "timed out", { ref: false })]);
      await stop();
      if (outcome !== "ended with 0") throw withOutput(outcome, launch);
    },
    async listening(port: number): Promise<void> {
      const ends = performance.now() + launch.timeoutMs;
      while (!(await answers(port))) {
        const outcome = await Promise.race([ended, sleep(10, performance.now() > ends ? "timed out" : "")]);
        if (outcome) throw withOutput(outcome, launch);
      }
    },
  };
}

/** An open port is not enough: a server may open it for a moment to see whether it is free. */
function answers(port: number): Promise<boolean> {
  const asking = fetch(`http://127.0.0.1:${port}/`, {
    method: "HEAD",
    redirect: "manual",
    signal: AbortSignal.timeout(5000),
  });
  return asking.then(Boolean, () => false);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
