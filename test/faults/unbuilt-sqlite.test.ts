import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { latestOutcome } from "../../src/cli/service/log.js";
import { vaultgate } from "../support/command.js";
import { planFacade } from "../support/facade.js";
import { temporaryFolder } from "../support/vault.js";

/** Scripts to preload, which fail as Node does. */
const FAULTS = {
  "built for another Node": `
    const { dlopen } = process;
    process.dlopen = (module, file) => {
      if (!file.includes("better_sqlite3")) return dlopen(module, file);
      throw Object.assign(new Error("compiled against\\nNODE_MODULE_VERSION 1"), { code: "ERR_DLOPEN_FAILED" });
    };`,
  "never built": `
    const Module = require("node:module"), { _resolveFilename } = Module;
    Module._resolveFilename = (name, ...rest) => _resolveFilename(name.replace("better_sqlite3", "absent"), ...rest);`,
};

const folder = realpathSync(packagePath("node_modules/better-sqlite3"));
const ADVICE = `SQLite is not built for this Node (${process.version}). Build it with: npm run install --prefix ${folder}`;

async function runWith(fault: keyof typeof FAULTS, args: string[], stored = "") {
  const [home, { variables, stateDir }] = [temporaryFolder(), await planFacade({})];
  writeFileSync(join(home, "fault.cjs"), FAULTS[fault]);
  if (stored) writeFileSync(join(stateDir, stored), "x");
  const env = { ...variables, PATH: home, NODE_OPTIONS: "--require ./fault.cjs" };
  return { home, stateDir, ...(await vaultgate(args, env, home).ended) };
}

test.each([
  ["serve", "built for another Node", ""],
  ["mcp", "never built", ""],
  ["grants", "never built", "oauth.db"],
  ["setup", "built for another Node", ""],
] as const)("%s says in one line what to run when SQLite is %s", async (command, fault, stored) => {
  const { code, stdout, stderr, stateDir } = await runWith(fault, [command], stored);
  expect([code, stdout, stderr]).toEqual([1, "", `vaultgate: ${ADVICE}\n`]);
  expect(existsSync(join(stateDir, "history.db"))).toBe(false);
});

test("doctor names that as the one failure", async () => {
  const { checks } = JSON.parse((await runWith("never built", ["doctor", "--json"])).stdout);
  expect(checks).toEqual([{ name: "SQLite", status: "failed", problems: [{ cause: ADVICE }] }]);
});

test("the service's log has it, for vaultgate service status", async () => {
  const { home } = await runWith("built for another Node", ["service", "run", "--log", "log"]);
  expect(latestOutcome(join(home, "log"))?.reason).toBe(ADVICE);
});
