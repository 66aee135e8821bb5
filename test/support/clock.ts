import { onTestFinished, vi } from "vitest";

/** Fixes what "now" is in this process until the test ends. Timers keep running. */
export function setClock(isoTime: string, timeZone = "UTC"): void {
  vi.stubEnv("TZ", timeZone);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(isoTime) });
  onTestFinished(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });
}
