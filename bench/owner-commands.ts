import { ok } from "node:assert/strict";
import { repeat, timed } from "./figures.js";
import { start } from "./processes.js";
import type { Run } from "./run.js";
import { LOG_NOTE } from "./vault.js";
import type { Call, Installation } from "./vaultgate.js";

const ROUNDS = 5;

/** Whole commands, from start to exit, beside the running facade. */
export async function timeOwnerCommands({ figures, vault }: Run, { column, launch }: Installation, call: Call) {
  const command = async (...args: string[]) => (await timed(() => start(launch(...args)).finished()))[0];
  const write = async (content: string) =>
    `${(await call("append_note", { filePath: LOG_NOTE, content })).data.writeId}`;
  const commands: Record<string, (n: number) => Promise<number>> = {
    async "undo <id>"(n) {
      const ms = await command("undo", await write(`To undo ${n}`));
      ok(!vault.read(LOG_NOTE).includes(`To undo ${n}`), "the write is still there");
      return ms;
    },
    "audit <id>": async (n) => command("audit", await write(`To show ${n}`)),
    audit: () => command("audit"),
    grants: () => command("grants"),
    vaults: () => command("vaults"),
  };
  for (const [name, sample] of Object.entries(commands))
    await figures.measure(`\`vaultgate ${name}\`, ms`, column, () => repeat(ROUNDS, sample));
}
