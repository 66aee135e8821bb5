import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { running } from "./processes.js";

/** Memory and CPU come from /proc, so other systems have no such rows. */
export const HAS_PROC = process.platform === "linux";

const TICK_MS = 10;

/** Adds up a reading over a process and its descendants. One that has just ended counts as nothing. */
function sumOverTree(pid: number, reading: (pid: number) => number): number {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + sumOverTree(Number(child), reading), reading(pid));
  } catch {
    return 0;
  }
}

export function megabytes(pid: number, field: "VmRSS" | "VmHWM"): number {
  const pattern = new RegExp(`${field}:\\s+(\\d+)`);
  return sumOverTree(pid, (one) => Number(pattern.exec(readFileSync(`/proc/${one}/status`, "utf8"))?.[1] ?? 0)) / 1024;
}

export function cpuMs(pid: number): number {
  return sumOverTree(pid, (one) => {
    // proc_pid_stat(5): utime and stime are the 12th and 13th fields after the name.
    const fields = readFileSync(`/proc/${one}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
    return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
  });
}

/** Samples as well as reading the kernel's high-water mark, since a process that indexes may end before the rest. */
export function watchPeakMemory(): () => number[] {
  let peak = 0;
  const sample = () => {
    const now = [...running].reduce((sum, { pid }) => sum + (pid ? megabytes(pid, "VmHWM") : 0), 0);
    peak = Math.max(peak, now);
  };
  const timer = setInterval(sample, 250);
  return () => {
    clearInterval(timer);
    sample();
    return peak ? [peak] : [];
  };
}

/** Waits, for at most a minute, until a server has done with starting, such as setting up its file watcher. */
export async function settle(pid: number): Promise<void> {
  for (let tries = 0; tries < 120; tries++) {
    const before = cpuMs(pid);
    await sleep(500);
    if (cpuMs(pid) - before <= 2 * TICK_MS) return;
  }
}
