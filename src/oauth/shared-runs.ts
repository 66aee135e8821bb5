/** Makes calls with the same key share one run of `work` for as long as it lasts. */
export function createSharedRuns<T>() {
  const running = new Map<string, Promise<T>>();
  return {
    count: () => running.size,
    isRunning: (key: string) => running.has(key),
    join(key: string, work: () => Promise<T>): Promise<T> {
      const run = running.get(key) ?? work().finally(() => running.delete(key));
      running.set(key, run);
      return run;
    },
  };
}
