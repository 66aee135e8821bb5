import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    env: { TZ: "UTC" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000 } },
    projects: [
      { extends: true, test: { name: "disk", include: ["test/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "plugin",
          include: ["test/actions/**/*.test.ts"],
          env: { TEST_PLUGIN_VERSION: process.env.PLUGIN_VERSION ?? "5.1.0" },
        },
      },
    ],
  },
});
