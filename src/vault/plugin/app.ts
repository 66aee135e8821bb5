import { AppAwayError, VaultError } from "../errors.js";
import { greet } from "./check.js";
import { encodePath, fromJson, type PluginClient } from "./client.js";
import { UnansweredError, unexpectedAnswer } from "./faults.js";
import { pluginFiles } from "./files.js";

export interface Command {
  id: string;
  name: string;
}

export type ObsidianApp = ReturnType<typeof obsidianApp>;

/** The running app. It knows nothing of callers' rules. */
export function obsidianApp(client: PluginClient) {
  async function activePath(): Promise<string | undefined> {
    const { status, headers } = await client.send("HEAD", "/active/");
    const location = headers["content-location"];
    if (typeof location === "string") return decodeURIComponent(location);
    if (status === 404) return undefined;
    throw unexpectedAnswer(status);
  }

  /** Obsidian takes the path for a link, and makes a new note for a link that leads nowhere. */
  async function open(path: string, newPane: boolean): Promise<void> {
    if (/[#|]/.test(path)) {
      throw new VaultError("invalid_input", `Obsidian cannot be asked to open ${path}, as its path holds # or |.`);
    }
    await greet(client);
    if (!(await pluginFiles(client).comesToList(path.normalize("NFC"), true))) {
      throw new VaultError("unavailable", `Obsidian does not list ${path}. It may have another vault open.`);
    }
    const { status } = await client.send("POST", `/open/${encodePath(path)}${newPane ? "?newLeaf=true" : ""}`);
    if (status !== 200) throw unexpectedAnswer(status);
  }

  const commands = async (): Promise<Command[]> =>
    fromJson(await client.send("GET", "/commands/"), (json: { commands: Command[] }) =>
      json.commands.map(({ id, name }) => ({ id: String(id), name: String(name) })),
    );

  async function run(commandId: string): Promise<void> {
    const { status } = await client
      .send("POST", `/commands/${encodeURIComponent(commandId.toWellFormed())}/`)
      .catch(warn);
    if (status === 204) return;
    if (status === 404) throw new VaultError("not_found", `Obsidian has no command ${commandId}. List the commands.`);
    throw new VaultError("unavailable", `The command ${commandId} failed in Obsidian (HTTP ${status}).`);
  }

  return { versions: () => greet(client), activePath, open, commands, run };
}

function warn(error: unknown): never {
  if (!(error instanceof UnansweredError)) throw error;
  throw new AppAwayError("Obsidian did not answer, and may have run the command. Check before you run it again.");
}
