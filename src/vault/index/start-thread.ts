import { Worker } from "node:worker_threads";
import { packagePath } from "../../base/package.js";

/** packaging/build.mjs makes a bundle of each of these. */
export function startThread(entry: "worker" | "intake/reader", workerData: unknown): Worker {
  return new Worker(packagePath(`dist/vault/index/${entry}.js`), {
    workerData,
    // A program that uses the library may have been started with flags that a thread refuses, such as --input-type.
    execArgv: [],
    // V8's defaults would spend tens of megabytes on garbage: it collects sooner in a heap whose limit is lower.
    resourceLimits: { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 1024 },
  });
}
