import { fdatasync } from "node:fs";
import { open } from "node:fs/promises";
import { promisify } from "node:util";
import { errorCode } from "./errors.js";

/** Makes a file's bytes and length durable. Waiting for the disk is the one slow part of a write, so it is off the thread. */
export const syncData = promisify(fdatasync);

/** Makes the names in a folder durable. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  try {
    await handle.sync();
  } catch (error) {
    // Network and FUSE file systems often cannot sync a folder.
    if (!["EINVAL", "ENOTSUP"].includes(errorCode(error) ?? "")) throw error;
  } finally {
    await handle.close();
  }
}
