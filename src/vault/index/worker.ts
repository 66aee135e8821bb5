import { parentPort, workerData } from "node:worker_threads";
import type { Database } from "../../base/database.js";
import { errorMessage } from "../../base/errors.js";
import { AppAwayError, PluginError, VaultError, type VaultErrorCode } from "../errors.js";
import { deleteIndexDatabase, isCorruption, openIndexDatabase } from "./database.js";
import { type EngineSetup, type IndexEngine, indexEngine } from "./engine.js";
import type { EngineHooks } from "./intake/reconcile.js";

export type WorkerRequest = { id: number; method: keyof IndexEngine; args: unknown[] } | "stop";
export type WorkerReply = { id: number; value?: unknown; error?: WorkerError };
type WorkerError = { code?: VaultErrorCode; message: string; plugin?: "away" | "unusable" };
export type Progress = { done: number; total: number };

const { file, ...setup } = workerData as EngineSetup & { file: string | undefined };
let db: Database | undefined;
let engine: IndexEngine | undefined;

function stop(): never {
  db?.close();
  // In a worker this ends the thread, not the process.
  process.exit();
}

const hooks: EngineHooks = {
  onProgress: (done, total) => parentPort?.postMessage({ done, total } satisfies Progress),
  // Such work only tidies the index, and what fails is tried again after the next change.
  later: (work) => void setImmediate(() => guarded(work).catch(() => {})),
};

function answer(method: keyof IndexEngine, args: unknown[]): unknown {
  db ??= openIndexDatabase(file);
  engine ??= indexEngine(db, setup, hooks);
  return (engine[method] as (...args: unknown[]) => unknown)(...args);
}

async function guarded(work: () => unknown): Promise<unknown> {
  try {
    return await work();
  } catch (error) {
    if (!isCorruption(error) || file === undefined) throw error;
    // The keeper starts another worker, which builds the index again.
    db?.close();
    deleteIndexDatabase(file);
    stop();
  }
}

parentPort?.on("message", async (request: WorkerRequest) => {
  if (request === "stop") stop();
  const reply: WorkerReply = { id: request.id };
  try {
    reply.value = await guarded(() => answer(request.method, request.args));
  } catch (error) {
    reply.error = { code: error instanceof VaultError ? error.code : undefined, message: errorMessage(error) };
    if (error instanceof PluginError) reply.error.plugin = error instanceof AppAwayError ? "away" : "unusable";
  }
  parentPort?.postMessage(reply);
});
