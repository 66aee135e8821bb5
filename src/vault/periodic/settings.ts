import type { ConfigReader } from "../config.js";
import { asSettings, pathSetting, readPluginSettings, type Settings, textSetting } from "../templates/settings.js";

export const PERIODS = ["daily", "weekly", "monthly", "quarterly", "yearly"] as const;
export type Period = (typeof PERIODS)[number];

export const UNITS = { daily: "day", weekly: "week", monthly: "month", quarterly: "quarter", yearly: "year" } as const;

const DEFAULT_FORMATS: Record<Period, string> = {
  daily: "YYYY-MM-DD",
  weekly: "gggg-[W]ww",
  monthly: "YYYY-MM",
  quarterly: "YYYY-[Q]Q",
  yearly: "YYYY",
};

export interface PeriodSettings {
  /** Empty for the vault's root. */
  folder: string;
  format: string;
  template: string | undefined;
  /** Set up in the core Daily notes plugin, whose `{{title}}` and `{{date}}` differ from the other plugins'. */
  isCore: boolean;
}

/** A period that is enabled in Periodic Notes outranks core Daily notes and Calendar's weekly notes. */
export async function readPeriodSettings(readConfig: ConfigReader, period: Period): Promise<PeriodSettings> {
  const fromPlugin = periodicNotesEntry((await readPluginSettings(readConfig, "periodic-notes")) ?? {}, period);
  const { folder, format, template, templatePath } = fromPlugin ?? (await fallbackEntry(readConfig, period));
  return {
    folder: pathSetting(folder) ?? "",
    format: textSetting(format) ?? DEFAULT_FORMATS[period],
    template: pathSetting(templatePath ?? template),
    isCore: !fromPlugin && period === "daily",
  };
}

/** Version 1 keeps "calendar sets", and may leave the keys of version 0 beside them. */
function periodicNotesEntry(settings: Settings, period: Period): Settings | undefined {
  const sets = Array.isArray(settings.calendarSets) ? settings.calendarSets.map(asSettings) : [];
  const active = sets.find((set) => set.id === settings.activeCalendarSet) ?? sets[0];
  const entry = asSettings(active ? active[UNITS[period]] : settings[period]);
  return entry.enabled === true ? entry : undefined;
}

async function fallbackEntry(readConfig: ConfigReader, period: Period): Promise<Settings> {
  // Even with the core plugin switched off, its settings say where the vault's daily notes are.
  if (period === "daily") return asSettings(await readConfig("daily-notes.json"));
  const calendar = period === "weekly" ? await readPluginSettings(readConfig, "calendar") : undefined;
  return {
    folder: calendar?.weeklyNoteFolder,
    format: calendar?.weeklyNoteFormat,
    template: calendar?.weeklyNoteTemplate,
  };
}
