import { parseArgs } from "node:util";
import { JSON_OPTION, print, table, tell } from "../owner/output.js";
import { subcommand } from "../owner/subcommand.js";
import { inWords } from "../problem.js";
import type { Settings } from "../settings/schema.js";
import { funnelOff, funnelOn, funnelSettingsOf } from "./funnel.js";
import { funnelStatus } from "./status.js";

export async function run(argv: string[], settings: Settings): Promise<void> {
  const [name, args] = subcommand("funnel", argv, ["status", "on", "off"]);
  if (name === "status") return status(args, settings);
  parseArgs({ args });
  await (name === "on" ? funnelOn : funnelOff)(funnelSettingsOf(settings), tell);
}

async function status(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: JSON_OPTION });
  const { nodeName, routes, gap, dangers } = await funnelStatus(settings);
  const problems = gap ? [gap, ...dangers] : dangers;
  const rows = routes.map(({ url, isPublic, isFacade, target }) => [
    `  ${url}`,
    isPublic ? "public" : "tailnet only",
    isFacade ? "Vaultgate" : (target ?? "files or text"),
  ]);
  const lines = [
    gap ? inWords(gap) : `Funnel is on. Connect to ${settings.CHATGPT_FACADE_PUBLIC_URL}/mcp`,
    ...table(rows),
    ...dangers.map(inWords),
  ];
  print({ data: { isOn: !gap, nodeName, routes, problems }, lines }, values);
  if (problems.length > 0) process.exitCode = 1;
}
