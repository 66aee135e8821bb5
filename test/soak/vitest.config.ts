import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/soak/*.soak.ts"],
    env: { TZ: "UTC" },
    testTimeout: 20 * 60_000,
    hookTimeout: 60_000,
    // A kill is aimed by watching files, which needs a core of its own.
    fileParallelism: false,
    disableConsoleIntercept: true,
  },
});
