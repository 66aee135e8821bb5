import { errorMessage } from "../../base/errors.js";
import { AppAwayError, PluginError } from "../errors.js";
import { fromJson, type PluginClient, type PluginConnection, pluginClient } from "./client.js";
import { UnansweredError, wrongKey } from "./faults.js";
import { pluginSettingsIn } from "./trust.js";

/** Earlier ones do not decode every path, and would write to `My%20Note.md`. */
const OLDEST_VERSION = "3.0.4";
const HTTP_PORT_OFF =
  "The Local REST API plugin's HTTP port is off. Turn it on in the plugin's settings, or use its HTTPS address.";

export interface PluginVersions {
  plugin: string;
  obsidian: string;
}

interface Greeting {
  authenticated: boolean;
  versions: { self: string; obsidian: string };
  manifest?: { dir?: string };
}

/** `GET /` answers 200 to any key, and says in its body whether that was the right one. */
export async function greet(client: PluginClient): Promise<PluginVersions & { configFolder: string }> {
  const { authenticated, ...found } = fromJson(await client.send("GET", "/"), (json: Greeting) => ({
    authenticated: json.authenticated,
    plugin: json.versions.self.slice(0, 20),
    obsidian: String(json.versions.obsidian).slice(0, 20),
    configFolder: /^\.[^/.][^/]*/.exec(json.manifest?.dir ?? "")?.[0] ?? ".obsidian",
  }));
  if (!authenticated) throw wrongKey();
  if (found.plugin.localeCompare(OLDEST_VERSION, "en", { numeric: true }) >= 0) return found;
  throw new PluginError(`Obsidian's Local REST API plugin is ${found.plugin}. The owner has to update it.`);
}

/** Tries a connection. `problem` names the cause and the remedy; `isAway` means that opening Obsidian may be enough. */
export async function checkPlugin(
  connection: PluginConnection,
  vaultPath?: string,
): Promise<({ ok: true } & PluginVersions) | { ok: false; problem: string; isAway: boolean }> {
  const client = pluginClient(connection, vaultPath);
  try {
    const { plugin, obsidian } = await greet(client);
    return { ok: true, plugin, obsidian };
  } catch (error) {
    const isAway = error instanceof AppAwayError;
    const isRefusedHttp = isAway && !(error instanceof UnansweredError) && connection.baseUrl.startsWith("http:");
    const settings = isRefusedHttp ? await pluginSettingsIn(vaultPath) : undefined;
    if (settings && !settings.enableInsecureServer) return { ok: false, problem: HTTP_PORT_OFF, isAway: false };
    return { ok: false, problem: errorMessage(error), isAway };
  } finally {
    await client.close();
  }
}
