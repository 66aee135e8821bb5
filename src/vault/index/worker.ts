import { parentPort, workerData } from "node:worker_threads";
import type { Database } from "../../base/database.js";
import { errorMessage } from "../../base/errors.js";
import { VaultError, type VaultErrorCode } from "../errors.js";
import { deleteIndexDatabase, isCorruption, openIndexDatabase } from "./database.js";
import { type IndexEngine, indexEngine } from "./engine.js";

export type WorkerRequest = { id: number; method: keyof IndexEngine; args: unknown[] } | "stop";
export type WorkerReply = { id: number; value?: unknown; error?: { code?: VaultErrorCode; message: string } };
export type Progress = { done: number; total: number };

const { file } = workerData as { file: string | undefined };
let db: Database | undefined;
let engine: IndexEngine | undefined;

function stop(): never {
  db?.close();
  // In a worker this ends the thread, not the process.
  process.exit();
}

async function answer(method: keyof IndexEngine, args: unknown[]): Promise<unknown> {
  try {
    db ??= openIndexDatabase(file);
    engine ??= indexEngine(db, (done, total) => parentPort?.postMessage({ done, total } satisfies Progress));
    return await (engine[method] as (...args: unknown[]) => unknown)(...args);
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
    reply.value = await answer(request.method, request.args);
  } catch (error) {
    reply.error = { code: error instanceof VaultError ? error.code : undefined, message: errorMessage(error) };
  }
  parentPort?.postMessage(reply);
});
