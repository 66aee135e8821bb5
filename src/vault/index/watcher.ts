import { relative, sep } from "node:path";
import watcher from "@parcel/watcher";
import { isDotPath } from "../paths.js";

const SETTLE_MS = 20;
/** Naming the backend saves a search for Watchman, which starts a process. */
const BACKENDS: Partial<Record<NodeJS.Platform, watcher.BackendType>> = {
  darwin: "fs-events",
  linux: "inotify",
  win32: "windows",
};

export interface Watching {
  stop(): Promise<void>;
}

/** Reports changed paths in batches. `onLost` means that changes may have gone unreported. */
export async function watchVault(
  root: string,
  { onChanged, onLost }: { onChanged(paths: string[]): void; onLost(): void },
): Promise<Watching> {
  const changed = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    const paths = [...changed];
    changed.clear();
    timer = undefined;
    onChanged(paths);
  }

  const subscription = await watcher.subscribe(
    root,
    (error, events) => {
      if (error) return onLost();
      for (const event of events) {
        const path = relative(root, event.path).split(sep).join("/");
        if (path === "") onLost();
        else if (!isDotPath(path)) changed.add(path);
      }
      if (changed.size > 0) timer ??= setTimeout(flush, SETTLE_MS);
    },
    { backend: BACKENDS[process.platform], ignore: [".git", ".obsidian", ".trash"] },
  );

  return {
    stop() {
      clearTimeout(timer);
      // This fails when the folder is gone, and then there is nothing left to stop.
      return subscription.unsubscribe().catch(() => {});
    },
  };
}
