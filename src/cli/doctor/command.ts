import { parseArgs } from "node:util";
import { visible } from "../../owner/visible.js";
import { counted } from "../../owner/words.js";
import { JSON_OPTION, print } from "../owner/output.js";
import { misuse } from "../owner/subcommand.js";
import { stopSignal } from "../process.js";
import type { Check } from "./checks.js";
import { doctor } from "./doctor.js";

const MAX_SECONDS = 600;
const LABELS = { ok: "ok", warning: "WARN", failed: "FAIL", skipped: "-" };
const INDENT = " ".repeat(22);

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { ...JSON_OPTION, timeout: { type: "string", default: "10" } } });
  const seconds = Number(values.timeout);
  if (!Number.isInteger(seconds) || seconds < 1 || seconds > MAX_SECONDS)
    throw misuse("doctor", `--timeout is a whole number of seconds from 1 to ${MAX_SECONDS}.`);
  // Ctrl-C skips to the clean-up.
  const stop = new AbortController();
  void stopSignal().then(() => stop.abort());

  const checks: Check[] = [];
  function onCheck(check: Check): void {
    checks.push(check);
    if (!values.json) console.log(linesOf(check).map(visible).join("\n"));
  }
  await doctor(onCheck, { seconds, interruption: stop.signal });

  const count = (wanted: Check["status"]) => checks.filter(({ status }) => status === wanted).length;
  const isInterrupted = stop.signal.aborted;
  const ok = count("failed") === 0 && !isInterrupted;
  const passed = count("warning") > 0 ? `Passed, with ${counted(count("warning"), "warning")}.` : "All is well.";
  const failed = `${counted(count("failed"), "check")} failed. Mend the first, then run this again.`;
  print({ data: { ok, checks }, lines: ["", isInterrupted ? "Interrupted." : ok ? passed : failed] }, values);
  if (!ok) process.exitCode = 1;
}

function linesOf({ name, status, detail, problems }: Check): string[] {
  const told = problems.flatMap(({ cause, fix }) => (fix ? [cause, `Fix: ${fix}`] : [cause]));
  const [first = status === "skipped" ? "not checked" : "", ...rest] = detail ? [detail, ...told] : told;
  return [`${LABELS[status].padEnd(6)}${name.padEnd(16)}${first}`.trimEnd(), ...rest.map((line) => INDENT + line)];
}
