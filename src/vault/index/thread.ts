import { AppAwayError, PluginError, VaultError } from "../errors.js";
import { DEFAULT_TASK_SETTINGS } from "../tasks/settings.js";
import type { EngineSetup, IndexEngine } from "./engine.js";
import type { OnProgress } from "./intake/reconcile.js";
import { startThread } from "./start-thread.js";
import type { Progress, WorkerReply, WorkerRequest } from "./worker.js";

export type IndexCall = <Method extends keyof IndexEngine>(
  method: Method,
  ...args: Parameters<IndexEngine[Method]>
) => Promise<Awaited<ReturnType<IndexEngine[Method]>>>;

export interface IndexThread {
  call: IndexCall;
  hasEnded(): boolean;
  stop(): Promise<void>;
}

/** Indexing and queries run on a thread of their own, so neither holds up sign-ins, reads or writes. */
export function startIndexThread(
  vault: Omit<EngineSetup, "taskDefaults">,
  file: string | undefined,
  onProgress: OnProgress,
): IndexThread {
  const worker = startThread("worker", { ...vault, file, taskDefaults: DEFAULT_TASK_SETTINGS });
  const waiting = new Map<number, (reply: WorkerReply) => void>();
  let lastId = 0;
  let ended = false;
  let reason = "the index thread ended";
  const post = (request: WorkerRequest) => worker.postMessage(request);

  worker.on("message", (reply: WorkerReply | Progress) =>
    "id" in reply ? waiting.get(reply.id)?.(reply) : onProgress(reply.done, reply.total),
  );
  worker.on("error", (error) => {
    reason = error.message;
  });
  const exited = new Promise<void>((resolve) => worker.once("exit", () => resolve())).then(() => {
    ended = true;
    for (const [id, settle] of waiting) settle({ id, error: { message: reason } });
  });

  async function call(method: keyof IndexEngine, ...args: unknown[]): Promise<unknown> {
    const id = ++lastId;
    const { value, error } = await new Promise<WorkerReply>((resolve) => {
      if (ended) return resolve({ id, error: { message: reason } });
      waiting.set(id, resolve);
      post({ id, method, args });
    });
    waiting.delete(id);
    if (!error) return value;
    if (error.plugin) throw new (error.plugin === "away" ? AppAwayError : PluginError)(error.message);
    if (error.code) throw new VaultError(error.code, error.message);
    const cause = new Error(error.message);
    throw new VaultError("unavailable", "The vault's index is not ready. Try again in a moment.", { cause });
  }

  return {
    call: call as IndexCall,
    hasEnded: () => ended,
    stop() {
      post("stop");
      return exited;
    },
  };
}
