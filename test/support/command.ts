import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { type FacadeOptions, planFacade } from "./facade.js";
import { temporaryFolder } from "./vault.js";

/** A command that sets up the process and then becomes the command after it, so signals reach that directly. */
export type Launcher = string[];

const OVERRIDES = "-dac_override,-dac_read_search";

/** Root may read and write any file. Without these two capabilities, modes bind it as they do any owner. */
export const BOUND_BY_MODES: Launcher =
  process.getuid?.() === 0 ? ["setpriv", `--bounding-set=${OVERRIDES}`, `--inh-caps=${OVERRIDES}`] : [];

/** A write past this size is cut short and then fails, as on a full disk. */
export const withFileSizeLimit = (bytes: number): Launcher => [
  "bash",
  "-c",
  `ulimit -f ${bytes / 1024}; exec "$@"`,
  "-",
];

/** Runs the built `vaultgate` command with nothing from this machine's settings. */
export function vaultgate(
  args: string[],
  env: Record<string, string>,
  cwd = temporaryFolder(),
  launcher: Launcher = [],
) {
  const [program = "", ...rest] = [...launcher, process.execPath, packagePath("dist/cli/main.js"), ...args];
  const child = spawn(program, rest, { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } });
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

  /** Rejects if the command ends instead. */
  function running(): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = () => output.stdout.includes("Vaultgate is running.") && resolve();
      child.stdout.on("data", check);
      check();
      ended.then(() => reject(new Error(`It ended: ${output.stderr}`)), reject);
    });
  }

  return { output, ended, stop, running };
}

/** A facade in a process of its own. */
export async function spawnFacade({ launcher, ...options }: FacadeOptions & { launcher?: Launcher } = {}) {
  const plan = await planFacade(options);
  const server = vaultgate(["serve"], plan.variables, temporaryFolder(), launcher);
  await server.running();
  return { ...plan, ...server };
}
