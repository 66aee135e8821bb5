import { parseArgs } from "node:util";
import { shorten } from "../../actions/envelope.js";
import { auditLog } from "../../audit/log.js";
import { ownerHistory } from "../../owner/history.js";
import { shortId } from "../../owner/ids.js";
import { localTime, whoIs } from "../../owner/words.js";
import { findWrite } from "../../owner/writes.js";
import { auditPathOf } from "../core.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { JSON_OPTION, print, type Report, table } from "./output.js";
import { grantsIfAny, inAnyVault, requireState, withVaults } from "./state.js";
import { misuse } from "./subcommand.js";

const CLIENT_COLUMN_CHARS = 120;

export async function run(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const options = { ...JSON_OPTION, limit: { type: "string", default: "20" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [id, extra] = positionals;
  if (extra !== undefined) throw misuse("audit", "Give one write's id.");
  if (!/^[1-9]\d*$/.test(values.limit)) throw misuse("audit", "--limit is a whole number from 1.");
  print(
    await (id === undefined ? attempts(settings, Number(values.limit)) : oneWrite(settings, variables, id)),
    values,
  );
}

async function attempts(settings: Settings, limit: number): Promise<Report> {
  requireState(auditPathOf(settings));
  const [entries, grants] = await Promise.all([auditLog(auditPathOf(settings)).recent(limit), grantsIfAny(settings)]);
  const rows = entries.map(({ time, writeId, status, error, action, clientId, resultPath, targetPath }) => [
    localTime(time),
    writeId ? shortId(writeId) : "-",
    error ?? status,
    action,
    shorten(whoIs(clientId, grants), CLIENT_COLUMN_CHARS),
    resultPath ?? targetPath ?? "-",
  ]);
  const lines =
    rows.length > 0
      ? table([["TIME", "WRITE", "RESULT", "ACTION", "CLIENT", "NOTE"], ...rows])
      : ["Nothing has been written."];
  return { data: { entries }, lines };
}

async function oneWrite(settings: Settings, variables: Variables, id: string): Promise<Report> {
  const write = await withVaults(inAnyVault(settings), variables, ({ vaults, audit }) =>
    findWrite(vaults, ownerHistory(vaults, audit), id),
  );
  const { writeId, time, clientId, grantId, action, vault, paths, undoes, undoneBy, diff } = write;
  const facts = [
    ["Write", writeId],
    ["Time", localTime(time)],
    ["By", whoIs(clientId, await grantsIfAny(settings), grantId)],
    ["Action", action],
    ["Vault", vault ?? "not among these settings"],
    ["Changed", paths.join(", ")],
    ...(undoes ? [["Undoes", undoes]] : []),
    ...(undoneBy ? [["Undone by", undoneBy]] : []),
  ];
  return { data: write, lines: [...table(facts), ""], diff };
}
