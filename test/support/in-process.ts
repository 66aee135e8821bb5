import { onTestFinished, vi } from "vitest";
import { SetupError } from "../../src/base/errors.js";

/** Gives this process a working folder and variables, with none of this machine's settings. Call the result to undo it. */
export function enter(cwd: string, env: Record<string, string>): () => void {
  const before = process.cwd();
  for (const name of Object.keys(process.env))
    if (/^(K?OBSIDIAN|VAULTGATE|CHATGPT|MCP|XDG)_/.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  process.chdir(cwd);
  function leave(): void {
    vi.unstubAllEnvs();
    process.chdir(before);
  }
  onTestFinished(leave);
  return leave;
}

/** Runs a command's module as `vaultgate` would, without the cost of starting Node. One at a time. */
export async function runHere(
  command: { run(args: string[]): Promise<void> },
  args: string[],
  env: Record<string, string>,
  cwd: string,
) {
  const [leave, output] = [enter(cwd, env), { stdout: "", stderr: "" }];
  const capture = (method: "log" | "error", stream: keyof typeof output) =>
    vi.spyOn(console, method).mockImplementation((line) => {
      output[stream] += `${line}\n`;
    });
  const spies = [capture("log", "stdout"), capture("error", "stderr")];
  try {
    await command.run(args);
    return { code: process.exitCode ?? 0, ...output };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return { code: 1, stdout: output.stdout, stderr: `${output.stderr}vaultgate: ${error.message}\n` };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    leave();
  }
}
