import {
  constants,
  fstatSync,
  ftruncateSync,
  readFileSync,
  readSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { type FileHandle, lstat, mkdir, open, rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode } from "../../base/errors.js";
import { syncFolder } from "../../base/sync-folder.js";
import { undefinedIfMissing } from "./failures.js";
import { commonPrefixLength, startsWithBytes } from "./note-bytes.js";
import { OPEN_PLAIN_FILE } from "./read.js";

/** `changed`: another program got there first and nothing was written. `replaced`: it swapped the file meanwhile. */
export type WriteOutcome = "written" | "changed" | "replaced";

export async function createFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true });
  for (let made = folder; first && made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

export async function createFile(file: string, bytes: Buffer): Promise<WriteOutcome> {
  await createFolder(dirname(file));
  let handle: FileHandle;
  try {
    handle = await open(file, "wx");
  } catch (error) {
    if (errorCode(error) === "EEXIST") return "changed";
    throw error;
  }
  try {
    await handle.writeFile(bytes);
    await Promise.all([handle.sync(), syncFolder(dirname(file))]);
    return await outcomeAt(file, handle);
  } finally {
    await handle.close();
  }
}

/** Only if it still holds just `expected`. */
export async function removeFile(file: string, expected: Buffer): Promise<WriteOutcome> {
  try {
    if (!readFileSync(file).equals(expected)) return "changed";
    unlinkSync(file);
  } catch (error) {
    return undefinedIfMissing(error) ?? "changed";
  }
  await syncFolder(dirname(file));
  return "written";
}

export async function removeEmptyFolder(folder: string): Promise<void> {
  // A folder that holds something, or is gone already, is as it should be.
  await rmdir(folder).catch(() => {});
}

/**
 * Turns `before` into `after` in place, which keeps the file's creation time, owner, mode and extended attributes.
 * With `allowAppended`, text that another program has added to the end since `before` is kept, and is no obstacle.
 */
export async function rewriteFile(
  file: string,
  { before, after, allowAppended }: { before: Buffer; after: Buffer; allowAppended: boolean },
): Promise<WriteOutcome> {
  const handle = await open(file, constants.O_RDWR | OPEN_PLAIN_FILE).catch(undefinedIfMissing);
  if (!handle) return "changed";
  let appender: FileHandle | undefined;
  try {
    appender = await open(file, constants.O_WRONLY | constants.O_APPEND | OPEN_PLAIN_FILE).catch(undefinedIfMissing);
    if (!appender || fstatSync(appender.fd).ino !== fstatSync(handle.fd).ino) return "changed";
    // Synchronous from the check to the last byte, to leave other programs the smallest possible gap.
    const current = readFrom(handle.fd, 0);
    if (!(allowAppended ? startsWithBytes(current, before) : current.equals(before))) return "changed";
    if (startsWithBytes(after, before)) writeFileSync(appender.fd, after.subarray(before.length));
    else layOver(handle.fd, appender.fd, current, Buffer.concat([after, current.subarray(before.length)]));
    await handle.datasync();
    return await outcomeAt(file, handle);
  } finally {
    await Promise.all([handle.close(), appender?.close()]);
  }
}

function layOver(fd: number, appendFd: number, current: Buffer, wanted: Buffer): void {
  const unchanged = commonPrefixLength(current, wanted);
  if (wanted.length > current.length) {
    // Growing first meets a full disk before any old byte is touched, and sends later appends past our text.
    const growth = wanted.subarray(current.length);
    writeFileSync(appendFd, growth);
    const tail = readFrom(fd, current.length);
    const slippedIn = tail.subarray(0, Math.max(0, tail.indexOf(growth)));
    writeAt(fd, Buffer.concat([wanted.subarray(unchanged), slippedIn]), unchanged);
    return;
  }
  writeAt(fd, wanted.subarray(unchanged), unchanged);
  if (wanted.length === current.length) return;
  const slippedIn = readFrom(fd, current.length);
  writeAt(fd, slippedIn, wanted.length);
  ftruncateSync(fd, wanted.length + slippedIn.length);
}

function readFrom(fd: number, position: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(fd).size - position));
  return bytes.length === 0 ? bytes : bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, position));
}

function writeAt(fd: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done, bytes.length - done, position + done);
}

/** Sync tools save by renaming a new file over the old one, which would leave our bytes in a file with no name. */
async function outcomeAt(file: string, handle: FileHandle): Promise<WriteOutcome> {
  const [named, written] = await Promise.all([lstat(file).catch(undefinedIfMissing), handle.stat()]);
  const movedWithOurBytes = !named && written.nlink > 0;
  return named?.ino === written.ino || movedWithOurBytes ? "written" : "replaced";
}
