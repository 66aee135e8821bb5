import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { type FacadeOptions, planFacade } from "./facade.js";
import { temporaryFolder } from "./vault.js";

/** Runs the built `vaultgate` command with nothing from this machine's settings. */
export function vaultgate(args: string[], env: Record<string, string>, cwd = temporaryFolder()) {
  const child = spawn(process.execPath, [packagePath("dist/cli/main.js"), ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code: code as number | null, ...output }));
  function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop("SIGKILL")));

  async function running(): Promise<void> {
    const state = () => (child.exitCode === null ? output.stdout : `It ended: ${output.stderr}`);
    await expect.poll(state, { timeout: 20_000, interval: 10 }).toContain("Vaultgate is running.");
  }

  return { output, ended, stop, running };
}

/** A facade in a process of its own. */
export async function spawnFacade(options: FacadeOptions = {}) {
  const plan = await planFacade(options);
  const server = vaultgate(["serve"], plan.variables);
  await server.running();
  return { ...plan, ...server };
}
