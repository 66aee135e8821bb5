import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restart, startOAuth } from "../support/oauth-facade.js";

const overwrite = (at: number) => `fs.writeSync(fs.openSync(file, "r+"), Buffer.alloc(8192, 7), 0, 8192, ${at})`;

test.skipIf(process.platform === "win32").each([
  ["overwritten at its start", overwrite(0)],
  ["overwritten further in", overwrite(16_384)],
  ["emptied", "fs.truncateSync(file)"],
  ["deleted", "fs.rmSync(file)"],
  ["replaced by a copy", 'fs.copyFileSync(file, file + "2"); fs.renameSync(file + "2", file)'],
])("health is degraded once the database is %s, and the log says so once", async (_, damage) => {
  const before = await startOAuth();
  await before.connect();
  const { url, stateDir, logs } = await restart(before);
  const health = async () => (await fetch(`${url}/health`)).status;
  expect(await health()).toBe(200);
  // In this process, closing the file would drop SQLite's locks.
  execFileSync(process.execPath, ["-e", `const file = process.argv[1]; ${damage}`, join(stateDir, "oauth.sqlite")]);
  expect([await health(), await health()]).toEqual([503, 503]);
  expect(logs().match(/the OAuth database is damaged/g)).toHaveLength(1);
});
