import type { Database } from "../../../base/database.js";
import type { ConfigReader } from "../../config.js";
import { PluginError, VaultError } from "../../errors.js";
import { type PluginConnection, pluginClient } from "../../plugin/client.js";
import { pluginConfigReader } from "../../plugin/config.js";
import { pluginFiles } from "../../plugin/files.js";
import { pluginScanner } from "./plugin-scan.js";
import type { Scanner } from "./scanner.js";

/** The settings on which queries depend. They are kept with the index, to answer while Obsidian is closed. */
export const KEPT_SETTINGS = [
  "app.json",
  "bookmarks.json",
  "plugins/dataview/data.json",
  "plugins/obsidian-tasks-plugin/data.json",
];

/** What the index thread reads of a vault behind the plugin. Its queries never wait for Obsidian. */
export function pluginFeed(db: Database, connection: PluginConnection): { scanner: Scanner; readConfig: ConfigReader } {
  const client = pluginClient(connection);
  const readLive = pluginConfigReader(client);
  const scanner = pluginScanner(pluginFiles(client));
  const select = db.prepare<[string], string>("SELECT value FROM facts WHERE name = ?").pluck();
  const save = db.prepare("REPLACE INTO facts VALUES (?, ?)");

  async function keep(file: string): Promise<void> {
    const outcome = await readLive(file).then(
      (content) => ({ content }),
      (error: Error) => (error instanceof PluginError ? Promise.reject(error) : { problem: error.message }),
    );
    const json = JSON.stringify(outcome);
    if (select.get(file) !== json) save.run(file, json);
  }

  async function survey(path: string, isThorough: boolean) {
    // These come first since they are quick: a stalled Obsidian shows before the long request is made.
    if (path === "") await Promise.all(KEPT_SETTINGS.map(keep));
    return scanner.survey(path, isThorough);
  }

  async function readConfig(file: string): Promise<unknown> {
    const kept = select.get(file);
    if (kept === undefined) return readLive(file);
    const { content, problem } = JSON.parse(kept);
    if (problem) throw new VaultError("unavailable", problem);
    return content;
  }

  return { scanner: { ...scanner, survey }, readConfig };
}
