import { packagePath } from "../../base/package.js";
import { READ } from "../../base/scopes.js";
import { NEEDS_ADDRESS } from "../../owner/words.js";
import { placeOf } from "../../vault/vaults.js";
import { table } from "../owner/output.js";
import { lastingNode, PACKAGE_CACHE } from "../service/launch.js";
import type { Answers } from "./answers.js";
import { levelOf } from "./ask-limits.js";
import { type Client, configurations } from "./clients.js";

export function savedSummary(file: string, { vaults, scopes, hidden }: Answers): string[] {
  const facts = [
    ...vaults.map((vault) => ["  Vault", `${placeOf(vault)} (${vault.id})`]),
    ["  Access", levelOf(scopes)],
    ["  Hides", hidden.join(", ") || "nothing"],
  ];
  return ["", `Saved in ${file}:`, ...table(facts)];
}

export function localClients(clients: Client[], stateDir: string, { scopes }: Answers) {
  if (clients.length === 0) return [];
  const entry = packagePath("dist/cli/main.js");
  const isReadOnly = scopes.every((scope) => scope === READ);
  // A client has its own PATH and environment, and starts us in whichever project it has open.
  const launch = {
    command: lastingNode(),
    args: [entry, "mcp"],
    env: {
      VAULTGATE_STATE_DIR: stateDir,
      VAULTGATE_DOTENV: "false",
      ...(isReadOnly && { VAULTGATE_READ_ONLY: "true" }),
    },
  };
  return [
    "",
    "Programs on this computer start Vaultgate themselves, and need no sign-in. To add it to one, use its text below.",
    isReadOnly
      ? "They can only read, unless you leave VAULTGATE_READ_ONLY out."
      : "They can also edit and delete notes, unless you add VAULTGATE_READ_ONLY=true.",
    ...(PACKAGE_CACHE.test(entry)
      ? ["This copy is in a cache that gets cleared. Install it with npm install --global, and run setup again."]
      : []),
    ...configurations(clients, launch),
  ];
}

/** `remaining` is what the owner has to do before a hosted client can connect. */
export function hostedSteps(publicUrl: string | undefined, remaining: string[]): string[] {
  if (!publicUrl?.startsWith("https:")) {
    return ["", "To try it on this computer, run vaultgate serve, and then vaultgate doctor.", NEEDS_ADDRESS];
  }
  return [
    "",
    ...(remaining.length > 0
      ? ["Before ChatGPT or Claude can connect:", ...remaining.map((step) => `  ${step}`), ""]
      : []),
    "ChatGPT: open https://chatgpt.com/plugins, choose + and Add custom MCP server, and give the URL, with OAuth.",
    "  If that is missing, turn on Developer mode under Settings > Security and login.",
    "Claude: open https://claude.ai/customize/connectors, choose + and Add custom connector, and give the URL.",
    "Each then opens Vaultgate's own page. Approve there with the secret that vaultgate secret prints.",
    "If anything fails, vaultgate doctor says why.",
    "",
    `The URL is ${publicUrl}/mcp`,
  ];
}
