import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, SetupError } from "../../base/errors.js";
import { ask, type Launch, type Manager, RESTART_SECONDS } from "./manager.js";

const LABEL = "local.vaultgate";
/** launchd kills a job 20 seconds after asking it to stop. */
const UNLOAD_TIMEOUT_MS = 25_000;
/** launchctl's exit status for a service that is not loaded. */
const NO_SUCH_SERVICE = 113;

const ENTITIES = [
  ["&", "&amp;"],
  ["<", "&lt;"],
  [">", "&gt;"],
] as const;
const escaped = (text: string) => ENTITIES.reduce((sum, [plain, entity]) => sum.replaceAll(plain, entity), text);
const unescaped = (xml: string) => ENTITIES.reduceRight((sum, [plain, entity]) => sum.replaceAll(entity, plain), xml);

/** No StandardErrorPath: launchd never rotates it, and `service run` keeps a log that does. */
function describe({ command, environment }: Launch): string {
  const variables = Object.entries(environment).map(
    ([name, value]) => `\n    <key>${name}</key><string>${escaped(value)}</string>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${LABEL}</string>
  <key>ProgramArguments</key>
  <array>${command.map((argument) => `\n    <string>${escaped(argument)}</string>`).join("")}
  </array>
  <key>EnvironmentVariables</key>
  <dict>${variables.join("")}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>${RESTART_SECONDS}</integer>
</dict>
</plist>
`;
}

function commandIn(description: string): string[] {
  const list = /<array>(.*?)<\/array>/s.exec(description)?.[1] ?? "";
  return Array.from(list.matchAll(/<string>([^<]*)</g), ([, xml = ""]) => unescaped(xml));
}

export function launchd(): Manager {
  const file = join(homedir(), "Library/LaunchAgents", `${LABEL}.plist`);
  const domain = `gui/${process.getuid?.()}`;
  const service = `${domain}/${LABEL}`;

  /** Undefined if it is not loaded. */
  const report = () =>
    ask("launchctl", "print", service).catch((error: SetupError) => {
      if ((error.cause as { code?: unknown }).code === NO_SUCH_SERVICE) return undefined;
      throw new SetupError(`${errorMessage(error)} You have to be logged in at this Mac's own screen.`);
    });

  /** `bootout` may return before the job has gone, and `bootstrap` fails until it has. */
  async function unload(): Promise<void> {
    if ((await report()) === undefined) return;
    const refusal = await ask("launchctl", "bootout", service).then(() => "", errorMessage);
    for (const deadline = Date.now() + UNLOAD_TIMEOUT_MS; (await report()) !== undefined; await sleep(250))
      if (Date.now() > deadline) throw new SetupError(`launchd did not stop the service. Try again. ${refusal}`.trim());
  }

  return {
    file,
    describe,
    commandIn,
    async state() {
      const printed = await report();
      if (printed === undefined) return "stopped";
      if (/^\s?pid = \d/m.test(printed)) return "running";
      return /last exit code = 0\b/.test(printed) ? "stopped" : "retrying";
    },
    async start() {
      await unload();
      await ask("launchctl", "enable", service);
      await ask("launchctl", "bootstrap", domain, file);
    },
    async remove(removeFile) {
      await unload();
      removeFile();
    },
    cautions: async () => [],
  };
}
