import { statSync } from "node:fs";
import { setImmediate as tick } from "node:timers/promises";

const PATIENCE_MS = 20_000;

export function stampOf(files: string[]): string {
  const stats = files.map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
  return stats.map((each) => `${each?.size} ${each?.mtimeNs}`).join();
}

/** Polls without sleeping, since a write passes in less time than a timer or a watcher takes to fire. */
export async function firstChange(files: string[], orElse: Promise<unknown>): Promise<void> {
  const [was, deadline] = [stampOf(files), performance.now() + PATIENCE_MS];
  let isOver = false;
  const end = () => {
    isOver = true;
  };
  orElse.then(end, end);
  while (!isOver && stampOf(files) === was) {
    if (performance.now() > deadline) throw new Error(`Nothing changed ${files.join(" or ")}.`);
    await tick();
  }
}

export async function pause(ms: number): Promise<void> {
  for (const end = performance.now() + ms; performance.now() < end; ) await tick();
}
