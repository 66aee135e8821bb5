import type { ConfigReader } from "../config.js";
import { withNoteExtension } from "../paths.js";
import { PERIODS, readPeriodSettings } from "../periodic/settings.js";
import { templatesFolder } from "./core.js";
import { asSettings, pathSetting, readPluginSettings } from "./settings.js";

/** The folders and notes that Obsidian or Templater use as templates. */
export async function templatePlaces(readConfig: ConfigReader): Promise<string[]> {
  const [templater, periods] = await Promise.all([
    readPluginSettings(readConfig, "templater-obsidian").then(asSettings),
    Promise.all(PERIODS.map((period) => readPeriodSettings(readConfig, period))),
  ]);
  const listed = [templater.folder_templates, templater.file_templates, templater.startup_templates]
    .flat()
    .map((entry) => (typeof entry === "string" ? entry : asSettings(entry).template));
  const paths = (values: unknown[]) => values.flatMap((value) => pathSetting(value) ?? []);
  const notes = paths([...listed, ...periods.map(({ template }) => template)]);
  const folders = paths([await templatesFolder(readConfig), templater.templates_folder]);
  return [...folders, ...notes.map(withNoteExtension)];
}
