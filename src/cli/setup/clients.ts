import { SetupError } from "../../base/errors.js";
import { shellWord } from "../../base/shell-word.js";

/** How a client starts the local server. */
interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface Client {
  /** Its name, and where the text goes. */
  where: string;
  text(launch: Launch): string;
}

/** One line for each field, which is short enough to read and to merge by hand. */
function under(key: string, fields: object): string {
  const lines = Object.entries(fields).map(([name, value]) => `    "${name}": ${JSON.stringify(value)}`);
  return `{ "${key}": { "vaultgate": {\n${lines.join(",\n")}\n} } }`;
}

const usual = (launch: Launch) => under("mcpServers", launch);

const CLIENTS = new Map<string, Client>(
  Object.entries({
    "claude-desktop": { where: "Claude Desktop, in Settings > Developer > Edit Config", text: usual },
    cursor: { where: "Cursor, in ~/.cursor/mcp.json", text: usual },
    gemini: { where: "Gemini CLI, in ~/.gemini/settings.json", text: usual },
    "claude-code": {
      where: "Claude Code, in a terminal",
      text({ command, args, env }) {
        const variables = Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]);
        // --env takes any number of values, so another option has to stand between it and the name.
        const words = ["claude", "mcp", "add", ...variables, "--scope", "user", "vaultgate", "--", command, ...args];
        return words.map(shellWord).join(" ");
      },
    },
    codex: {
      where: "Codex, in ~/.codex/config.toml",
      text({ command, args, env }) {
        // JSON's strings and lists are TOML's too.
        const pairs = (fields: object) => Object.entries(fields).map(([key, is]) => `${key} = ${JSON.stringify(is)}`);
        return ["[mcp_servers.vaultgate]", ...pairs({ command, args }), `env = { ${pairs(env).join(", ")} }`].join(
          "\n",
        );
      },
    },
    vscode: {
      where: 'VS Code, in the file that "MCP: Open User Configuration" opens',
      text: (launch) => under("servers", { type: "stdio", ...launch }),
    },
    zed: { where: "Zed, in its settings.json", text: (launch) => under("context_servers", launch) },
    opencode: {
      where: "OpenCode, in ~/.config/opencode/opencode.json",
      text: ({ command, args, env }) => under("mcp", { type: "local", command: [command, ...args], environment: env }),
    },
  } satisfies Record<string, Client>),
);

/** All of them unless some are named. */
export function clientsNamed(given: string[] = [...CLIENTS.keys()]): Client[] {
  const names = given.flatMap((list) => list.toLowerCase().match(/[^\s,]+/g) ?? []).filter((name) => name !== "none");
  return [...new Set(names)].map((name) => {
    const client = CLIENTS.get(name);
    if (client) return client;
    throw new SetupError(`--client takes ${[...CLIENTS.keys()].join(", ")} or none.`);
  });
}

/** Clients that take the same text share it. */
export function configurations(clients: Client[], launch: Launch): string[] {
  return [...new Set(clients.map(({ text }) => text))].flatMap((text) => [
    "",
    ...clients.filter((client) => client.text === text).map(({ where }) => `${where}:`),
    ...text(launch).split("\n"),
  ]);
}
