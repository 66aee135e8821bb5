import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SetupError } from "../../base/errors.js";
import { placePrivateFile } from "../../base/private-files.js";
import { localTime } from "../../owner/words.js";
import type { Tell } from "../owner/output.js";
import type { Problem } from "../problem.js";
import { partsOf, planLaunch } from "./launch.js";
import { launchd } from "./launchd.js";
import { latestOutcome, type Outcome, STARTING } from "./log.js";
import { type Manager, RESTART_SECONDS, type RunState } from "./manager.js";
import { systemd } from "./systemd.js";

const START_TIMEOUT_MS = 30_000;
const REINSTALL = "Run vaultgate service install again.";
const RESTART = "vaultgate service restart";
const MAC_PRIVACY =
  "If macOS asks whether node may use a folder, allow it: System Settings > Privacy & Security > Files & Folders.";
const MANAGERS: Partial<Record<NodeJS.Platform, () => Manager>> = { linux: systemd, darwin: launchd };

interface ServiceStatus extends ReturnType<typeof partsOf> {
  state: RunState;
  file: string;
  /** Why it is not running, or would not start again. */
  problems: Problem[];
  cautions: string[];
}

function requireManager(): Manager {
  const manager = MANAGERS[process.platform]?.();
  if (manager) return manager;
  throw new SetupError(
    'This needs macOS or Linux. On Windows, have Task Scheduler start "vaultgate service run": see docs/operating.md.',
  );
}

function installedParts(manager: Manager) {
  return existsSync(manager.file) ? partsOf(manager.commandIn(readFileSync(manager.file, "utf8"))) : undefined;
}

/** Installs the service, or replaces it, and waits until the facade is listening. */
export async function installService(tell: Tell, { ignoreEnvironment = false } = {}): Promise<void> {
  const manager = requireManager();
  const launch = planLaunch({ ignoreEnvironment });
  const [before, { node, log, folder }] = [installedParts(manager), partsOf(launch.command)];
  // That file may be what hides a folder.
  if (before?.folder && before.folder !== folder && existsSync(`${before.folder}/.env`)) {
    throw new SetupError(
      `The installed service reads ${before.folder}/.env. Run this in that folder, or, to stop using that file, ` +
        "run vaultgate service uninstall first.",
    );
  }
  await manager.state();
  placePrivateFile(manager.file, (draft) => writeFileSync(draft, manager.describe(launch)), { replace: true });
  await manager.outlastLogin?.();
  tell(`Installed ${manager.file}, with ${folder ? `${folder}/.env and ` : ""}the saved settings.`);
  if (process.platform === "darwin") tell(MAC_PRIVACY);
  for (const caution of await manager.cautions()) tell(caution);
  if (/\d+\.\d+\.\d+/.test(node))
    tell(`It runs ${node}. If you remove that version of Node, install the service again.`);
  await startAndWait(manager, log, tell);
}

export async function restartService(tell: Tell): Promise<void> {
  const manager = requireManager();
  const parts = installedParts(manager);
  if (!parts) throw new SetupError("The service is not installed. Run vaultgate service install.");
  const [missing] = missingFiles(parts);
  if (missing) throw new SetupError(`${missing.cause} ${REINSTALL}`);
  await startAndWait(manager, parts.log, tell);
}

/** Goes by the service's own log. An answer on the port could come from a server that was started by hand. */
async function startAndWait(manager: Manager, log: string, tell: Tell): Promise<void> {
  const since = new Date().toISOString();
  await manager.start();
  for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(100)) {
    const outcome = latestOutcome(log);
    if (!outcome || outcome.time < since || outcome.msg === STARTING) continue;
    if (outcome.reason === undefined) return tell(`Vaultgate is running in the background. Its log is ${log}`);
    throw new SetupError(
      `The service cannot start, and tries again every ${RESTART_SECONDS} seconds. ${outcome.reason}`,
    );
  }
  throw new SetupError("The service is installed, but has not started yet. See vaultgate service status.");
}

export async function uninstallService(tell: Tell): Promise<void> {
  const manager = requireManager();
  if (!existsSync(manager.file)) return tell("The service is not installed.");
  await manager.remove(() => rmSync(manager.file));
  tell("The service is stopped and removed. Settings, grants and logs are kept, and Funnel is as it was.");
}

/** Undefined if none is installed. It reads no setting, so it works while they are invalid. */
export async function serviceStatus(): Promise<ServiceStatus | undefined> {
  const manager = MANAGERS[process.platform]?.();
  const parts = manager && installedParts(manager);
  if (!manager || !parts) return undefined;
  const [state, cautions] = await Promise.all([manager.state(), manager.cautions()]);
  const missing = missingFiles(parts);
  const problems = missing.length > 0 ? missing : runProblems(state, latestOutcome(parts.log));
  return { ...parts, state, file: manager.file, problems, cautions };
}

function runProblems(state: RunState, outcome: Outcome | undefined): Problem[] {
  if (outcome?.reason) return [{ cause: `Its last start failed. ${outcome.reason}`, fix: `Then run ${RESTART}.` }];
  if (state === "stopped") return [{ cause: "It is not running.", fix: `Run ${RESTART}.` }];
  // A Mac holds a program up while it asks for permission, and may keep Node from reading Vaultgate itself.
  const fix = process.platform === "darwin" ? MAC_PRIVACY : "See journalctl --user --unit vaultgate.";
  if (state === "retrying") return [{ cause: "It ended without saying why, and will be started again.", fix }];
  const isStuck = outcome?.msg === STARTING && Date.parse(outcome.time) < Date.now() - START_TIMEOUT_MS;
  return isStuck ? [{ cause: `It has been starting since ${localTime(outcome.time)}.`, fix }] : [];
}

function missingFiles({ node, entry, folder }: ReturnType<typeof partsOf>): Problem[] {
  return [node, entry, ...(folder ? [`${folder}/.env`] : [])]
    .filter((path) => !existsSync(path))
    .map((path) => ({ cause: `The service needs ${path}, which has gone.`, fix: REINSTALL }));
}
