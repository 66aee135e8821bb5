import { parseArgs } from "node:util";
import { errorMessage } from "../../base/errors.js";
import { loadSettings } from "../load-settings.js";
import { JSON_OPTION, print, table, tell } from "../owner/output.js";
import { subcommand } from "../owner/subcommand.js";
import { inWords, type Problem } from "../problem.js";
import { RUN_OPTIONS } from "./launch.js";
import { defaultLogFile } from "./log.js";
import { runService } from "./run.js";
import { installService, restartService, serviceStatus, uninstallService } from "./service.js";

export async function run(argv: string[]): Promise<void> {
  const [name, args] = subcommand("service", argv, ["status", "install", "restart", "uninstall", "run"]);
  if (name === "status") return status(args);
  if (name === "run") return runService({ log: defaultLogFile(), ...parseArgs({ args, options: RUN_OPTIONS }).values });
  if (name === "install") {
    const { values } = parseArgs({ args, options: { "ignore-environment": { type: "boolean" } } });
    return installService(tell, { ignoreEnvironment: values["ignore-environment"] });
  }
  parseArgs({ args });
  await (name === "restart" ? restartService : uninstallService)(tell);
}

async function status(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: JSON_OPTION });
  const found = await serviceStatus();
  const absent = { cause: "The service is not installed.", fix: "Run vaultgate service install." };
  const problems = [...(found?.problems ?? [absent]), ...settingsProblems()];
  const facts = found && [
    ["State", found.state],
    ["File", found.file],
    ["Runs", `${found.node} ${found.entry}`],
    ["Settings", found.folder ? `${found.folder}/.env, then the saved ones` : "the saved ones"],
    ["Log", found.log],
  ];
  const lines = [...table(facts ?? []), ...problems.map(inWords), ...(found?.cautions ?? [])];
  print({ data: { state: "not installed", ...found, problems }, lines }, values);
  if (problems.length > 0) process.exitCode = 1;
}

function settingsProblems(): Problem[] {
  try {
    loadSettings();
    return [];
  } catch (error) {
    return [{ cause: `The settings here are invalid. ${errorMessage(error)}` }];
  }
}
