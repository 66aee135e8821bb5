import { homedir } from "node:os";
import { join } from "node:path";
import { errorMessage, SetupError } from "../../base/errors.js";
import { ask, type Launch, type Manager, RESTART_SECONDS } from "./manager.js";

const UNIT = "vaultgate.service";
/** systemd refuses a program whose own path has a quote or a backslash. As an argument, any path will do. */
const VIA_SHELL = `/bin/sh -c 'exec "$$@"' -`;

const systemctl = (...args: string[]) => ask("systemctl", "--user", ...args);
const loginctl = (verb: string, ...flags: string[]) => ask("loginctl", verb, `${process.getuid?.()}`, ...flags);

/** systemd.syntax(7), and the specifiers of systemd.unit(5). */
const quoted = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
/** In a command, and only there, $ starts a variable. */
const argument = (text: string) => quoted(text).replace(/\$/g, "$&$&");

function describe({ command, environment }: Launch): string {
  return [
    "# Written by vaultgate service install, which replaces it each time.",
    "[Unit]",
    "Description=Vaultgate",
    "# Never give up: the vault's drive may be mounted later.",
    "StartLimitIntervalSec=0",
    "",
    "[Service]",
    `ExecStart=${VIA_SHELL} ${command.map(argument).join(" ")}`,
    ...Object.entries(environment).map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`),
    "SyslogIdentifier=vaultgate",
    "Restart=on-failure",
    `RestartSec=${RESTART_SECONDS}`,
    "TimeoutStopSec=30",
    "",
    "[Install]",
    "WantedBy=default.target",
    "",
  ].join("\n");
}

function commandIn(description: string): string[] {
  const line = /^ExecStart=(.*)$/m.exec(description)?.[1]?.replace(VIA_SHELL, "") ?? "";
  return Array.from(line.matchAll(/"((?:\\.|[^"\\])*)"/g), ([, text = ""]) => text.replace(/\\(.)|([%$])\2/g, "$1$2"));
}

export function systemd(): Manager {
  const file = join(homedir(), ".config/systemd/user", UNIT);
  return {
    file,
    describe,
    commandIn,
    async state() {
      const shown = await systemctl("show", UNIT, "--property=SubState").catch((cause) => {
        const advice = "This needs systemd and a real login, not su or sudo. Without those, have something else start";
        throw new SetupError(`${errorMessage(cause)} ${advice} "vaultgate service run".`, { cause });
      });
      if (shown.includes("=running")) return "running";
      return shown.includes("=auto-restart") ? "retrying" : "stopped";
    },
    async start() {
      // By its path, which also works where XDG_CONFIG_HOME has systemd look elsewhere. This reloads the units.
      await systemctl("enable", file);
      await systemctl("restart", UNIT);
    },
    async remove(removeFile) {
      await systemctl("disable", "--now", UNIT);
      removeFile();
      await systemctl("daemon-reload");
    },
    async outlastLogin() {
      // Where this needs an administrator, `cautions` says so.
      await loginctl("enable-linger", "--no-ask-password").catch(() => {});
    },
    async cautions() {
      const linger = await loginctl("show-user", "--property=Linger").catch(() => "");
      if (linger.includes("=yes")) return [];
      return [
        "It stops when you log out, and waits for your login after a boot. Run sudo loginctl enable-linger $USER.",
      ];
    },
  };
}
