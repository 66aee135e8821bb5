import { type ConfigReader, parseConfig } from "../config.js";
import { MAX_NOTE_BYTES } from "../store/note-bytes.js";
import { greet } from "./check.js";
import type { PluginClient } from "./client.js";
import { pluginFiles } from "./files.js";

/** The plugin says where it is installed, and so which folder is the config folder. */
export function pluginConfigReader(client: PluginClient): ConfigReader {
  const files = pluginFiles(client);
  let folder: string | undefined;
  return async (file) => {
    folder ??= (await greet(client)).configFolder;
    const bytes = await files.read(file.startsWith("/") ? file.slice(1) : `${folder}/${file}`, MAX_NOTE_BYTES);
    return bytes && parseConfig(file, bytes);
  };
}
