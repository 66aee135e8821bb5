import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode } from "../../base/errors.js";
import { syncData, syncFolder } from "../../base/sync.js";
import { undefinedIfMissing } from "./failures.js";
import { commonPrefixLength, startsWithBytes } from "./note-bytes.js";
import { OPEN_PLAIN_FILE } from "./read.js";
import type { Rewrite, WriteOutcome } from "./store.js";

export async function createFolder(folder: string): Promise<void> {
  const first = mkdirSync(folder, { recursive: true });
  for (let made = folder; first && made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

export async function createFile(file: string, bytes: Buffer): Promise<WriteOutcome> {
  await createFolder(dirname(file));
  let fd: number;
  try {
    // Appending keeps what another program may add between the creation and our first byte.
    fd = openSync(file, "ax");
  } catch (error) {
    if (errorCode(error) === "EEXIST") return "changed";
    throw error;
  }
  try {
    writeFileSync(fd, bytes);
    await Promise.all([syncData(fd), syncFolder(dirname(file))]);
    return outcomeAt(file, fd);
  } finally {
    closeSync(fd);
  }
}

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

/** Turns `before` into `after` in place, which keeps the file's creation time, owner, mode and extended attributes. */
export async function rewriteFile(file: string, { before, after, allowAppended }: Rewrite): Promise<WriteOutcome> {
  const fd = openIfThere(file, constants.O_RDWR);
  if (fd === undefined) return "changed";
  let appendFd: number | undefined;
  try {
    appendFd = openIfThere(file, constants.O_WRONLY | constants.O_APPEND);
    if (appendFd === undefined || fstatSync(appendFd).ino !== fstatSync(fd).ino) return "changed";
    // Synchronous from the check to the last byte, to leave other programs the smallest possible gap.
    const current = readFrom(fd, 0);
    if (!(allowAppended ? startsWithBytes(current, before) : current.equals(before))) return "changed";
    if (startsWithBytes(after, before)) writeFileSync(appendFd, after.subarray(before.length));
    else layOver(fd, appendFd, current, Buffer.concat([after, current.subarray(before.length)]));
    await syncData(fd);
    return outcomeAt(file, fd);
  } finally {
    closeSync(fd);
    if (appendFd !== undefined) closeSync(appendFd);
  }
}

function openIfThere(file: string, flags: number): number | undefined {
  try {
    return openSync(file, flags | OPEN_PLAIN_FILE);
  } catch (error) {
    return undefinedIfMissing(error);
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
function outcomeAt(file: string, fd: number): WriteOutcome {
  const [named, written] = [lstatSync(file, { throwIfNoEntry: false }), fstatSync(fd)];
  const movedWithOurBytes = !named && written.nlink > 0;
  return named?.ino === written.ino || movedWithOurBytes ? "written" : "replaced";
}
