import { createContext, Script } from "node:vm";
import { errorCode } from "./errors.js";

const context = createContext({ work: undefined });
const callWork = new Script("work()");

/** Runs synchronous work under a watchdog, which alone can interrupt a regex. If time runs out, `late` answers. */
export function withDeadline<Result>(ms: number, work: () => Result, late: () => Result): Result {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: ms });
  } catch (error) {
    if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return late();
  } finally {
    context.work = undefined;
  }
}
