import { z } from "zod";
import type { ConfigReader } from "../config.js";

/** The default stays guarded beside the vault's own, as another device may not share the settings. */
function withDefault(usual: string) {
  return z
    .string()
    .trim()
    .min(1)
    .catch(usual)
    .transform((own) => [...new Set([usual, own])]);
}

const settingsSchema = z.object({
  dataviewJsKeyword: withDefault("dataviewjs"),
  inlineJsQueryPrefix: withDefault("$="),
  inlineQueryPrefix: withDefault("="),
});

export type DataviewSettings = z.infer<typeof settingsSchema>;

export const DEFAULT_DATAVIEW_SETTINGS: DataviewSettings = settingsSchema.parse({});

export async function loadDataviewSettings(readConfig: ConfigReader): Promise<DataviewSettings> {
  return settingsSchema.catch(DEFAULT_DATAVIEW_SETTINGS).parse(await readConfig("plugins/dataview/data.json"));
}
