import type { ConfigReader } from "../config.js";

export type Settings = Record<string, unknown>;

/** Settings are edited by hand and by many versions of a plugin, so a value of the wrong type counts as absent. */
export function asSettings(value: unknown): Settings {
  return typeof value === "object" && value !== null ? (value as Settings) : {};
}

export function textSetting(value: unknown): string | undefined {
  return (typeof value === "string" && value.trim()) || undefined;
}

/** A vault-relative path with single forward slashes and none at either end. The root is absent. */
export function pathSetting(value: unknown): string | undefined {
  const segments = textSetting(value)?.split(/[\\/]/) ?? [];
  return segments.filter((segment) => segment !== "" && segment !== ".").join("/") || undefined;
}

/** Undefined if the plugin is off. Some sync tools leave out the list of enabled plugins; it is then taken as on. */
export async function readPluginSettings(readConfig: ConfigReader, plugin: string): Promise<Settings | undefined> {
  const enabled = await readConfig("community-plugins.json");
  if (Array.isArray(enabled) && !enabled.includes(plugin)) return undefined;
  return asSettings(await readConfig(`plugins/${plugin}/data.json`));
}
