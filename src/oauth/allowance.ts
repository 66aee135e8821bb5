import { MINUTE } from "../base/durations.js";

const WINDOW_MS = 10 * MINUTE;
const MAX_KEYS = 1000;
const OVERFLOW = "";

interface Allowance {
  /** Milliseconds until `key` may go on; 0 if it may now. */
  waitFor(key: string): number;
  spend(key: string): void;
}

/**
 * Lets each key do something `limit` times in ten minutes. While the table is full, newcomers share one allowance:
 * forgetting a key to make room would let someone with many addresses go on without end.
 */
export function createAllowance(limit: number, now: () => number): Allowance {
  const windows = new Map<string, { spent: number; endsAt: number }>();

  function slotOf(key: string): string {
    // Windows are of one length, so the order of insertion is the order in which they end.
    for (const [oldest, { endsAt }] of windows) {
      if (endsAt > now()) break;
      windows.delete(oldest);
    }
    return windows.has(key) || windows.size < MAX_KEYS ? key : OVERFLOW;
  }

  return {
    waitFor(key) {
      const window = windows.get(slotOf(key));
      return window && window.spent >= limit ? Math.max(0, window.endsAt - now()) : 0;
    },
    spend(key) {
      const slot = slotOf(key);
      const window = windows.get(slot) ?? { spent: 0, endsAt: now() + WINDOW_MS };
      window.spent++;
      windows.set(slot, window);
    },
  };
}
