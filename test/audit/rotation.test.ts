import { appendFileSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type AuditEntry, auditLog } from "../../src/audit/log.js";
import { ROTATE_AT_BYTES } from "../../src/audit/rotation.js";
import { temporaryFolder } from "../support/vault.js";

const entry = (action: string) => ({ action }) as AuditEntry;

test("a full log is set aside, and reading goes on into it", async () => {
  const folder = temporaryFolder();
  const audit = auditLog(join(folder, "audit.jsonl"));
  await audit.append(entry("first"));
  appendFileSync(join(folder, "audit.jsonl"), `${" ".repeat(1023)}\n`.repeat(ROTATE_AT_BYTES / 1024));
  await audit.append(entry("second"));
  await audit.append(entry("third"));
  expect(readdirSync(folder)).toHaveLength(2);
  expect((await audit.recent(5)).map(({ action }) => action)).toEqual(["third", "second", "first"]);
});

test("ten earlier files are kept, and any from the last seven days", async () => {
  const folder = temporaryFolder();
  const nameOf = (day: number) => `audit.jsonl.202001${day}T000000000Z-1`;
  for (let day = 10; day < 22; day++) {
    writeFileSync(join(folder, nameOf(day)), "");
    if (day !== 10) utimesSync(join(folder, nameOf(day)), 0, 0);
  }
  writeFileSync(join(folder, "audit.jsonl"), Buffer.alloc(ROTATE_AT_BYTES, "\n"));
  await auditLog(join(folder, "audit.jsonl")).append(entry("last"));
  expect(readdirSync(folder).sort().slice(0, -1)).toEqual([10, 13, 14, 15, 16, 17, 18, 19, 20, 21].map(nameOf));
});
