import { parseArgs } from "node:util";
import { SetupError } from "../../base/errors.js";
import { ownerHistory } from "../../owner/history.js";
import { shortId } from "../../owner/ids.js";
import { somePaths } from "../../owner/words.js";
import { findWrite } from "../../owner/writes.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { advise, JSON_OPTION, print } from "./output.js";
import { inAnyVault, TERMINAL_LOG, withVaults } from "./state.js";
import { misuse } from "./subcommand.js";

const PATHS_NAMED = 5;

export async function run(args: string[], settings: Settings, variables: Variables): Promise<void> {
  const options = { ...JSON_OPTION, "dry-run": { type: "boolean", default: false } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [id, extra] = positionals;
  if (id === undefined || extra !== undefined)
    throw misuse("undo", "Give one write's id, which vaultgate audit lists.");

  await withVaults(inAnyVault(settings), variables, async ({ vaults, audit }) => {
    const history = ownerHistory(vaults, audit);
    const { writeId, paths } = await findWrite(vaults, history, id);
    const result = await history.undo(writeId, { dryRun: values["dry-run"], log: TERMINAL_LOG });
    if (!result.success) throw new SetupError(result.error.message);

    const data = result.data as { writeId?: string; diff?: string; truncated?: boolean };
    const what = `${shortId(writeId)}, in ${somePaths(paths, PATHS_NAMED)}`;
    const lines = values["dry-run"]
      ? [`Nothing was changed. This is what undoing ${what}, would do:`, ""]
      : [`Undid ${what}.`, ...(data.writeId ? [`To put it back: vaultgate undo ${shortId(data.writeId)}`] : [])];
    print({ data, lines, diff: data.diff }, values);
    if (data.truncated) advise(`The diff is cut. vaultgate audit ${shortId(writeId)} shows the whole write.`);
  });
}
