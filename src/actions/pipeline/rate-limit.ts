import { MINUTE } from "../../base/durations.js";

const WINDOW_MS = MINUTE;

/** Returns a function that counts a grant's call. Of one too many, it tells how many too many, and how long to wait. */
export function rateLimiter(callsPerMinute: number) {
  const calls = new Map<string, number>();
  let windowEnd = 0;
  return (grantId: string): { excess: number; retryAfterSeconds: number } | undefined => {
    if (callsPerMinute === 0) return undefined;
    const now = performance.now();
    if (now >= windowEnd) {
      calls.clear();
      windowEnd = now + WINDOW_MS;
    }
    const count = (calls.get(grantId) ?? 0) + 1;
    calls.set(grantId, count);
    if (count <= callsPerMinute) return undefined;
    return { excess: count - callsPerMinute, retryAfterSeconds: Math.ceil((windowEnd - now) / 1000) };
  };
}
