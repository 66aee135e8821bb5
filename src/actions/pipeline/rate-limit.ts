const WINDOW_MS = 60_000;

/** Returns a function that counts a grant's call, and gives the seconds to wait if that was one too many. */
export function rateLimiter(callsPerMinute: number): (grantId: string) => number | undefined {
  const calls = new Map<string, number>();
  let windowEnd = 0;
  return (grantId) => {
    if (callsPerMinute === 0) return undefined;
    const now = performance.now();
    if (now >= windowEnd) {
      calls.clear();
      windowEnd = now + WINDOW_MS;
    }
    const count = (calls.get(grantId) ?? 0) + 1;
    calls.set(grantId, count);
    return count > callsPerMinute ? Math.ceil((windowEnd - now) / 1000) : undefined;
  };
}
