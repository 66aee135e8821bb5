import type { Moment } from "moment";
import type { ConfigReader } from "../config.js";
import { asSettings, readPluginSettings, type Settings, textSetting } from "./settings.js";

export const WEEKDAYS = ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

export interface Calendar {
  /** A moment with the vault's names for days and months, and its week. */
  at(date: Date): Moment;
  /** False when the vault does not say, and weeks start on Sunday as in English Obsidian. */
  knowsWeekStart: boolean;
}

/** Obsidian keeps its language outside the vault, but two plugins store a locale and a week start inside it. */
export async function loadCalendar(readConfig: ConfigReader): Promise<Calendar> {
  const sources: Settings[] = [];
  if ((await readPluginSettings(readConfig, "periodic-notes"))?.calendarSets) {
    sources.push(asSettings(await readConfig("app.json")));
  }
  sources.push((await readPluginSettings(readConfig, "calendar")) ?? {});
  const language = sources
    .map((source) => textSetting(source.localeOverride)?.toLowerCase() ?? "")
    .find((name) => /^[a-z]{2,3}(?:-[a-z]{2,8}){0,2}$/.test(name));
  const firstDay = sources
    .map((source) => WEEKDAYS.indexOf(textSetting(source.weekStart)?.toLowerCase() ?? ""))
    .find((index) => index >= 0);

  const { default: moment } = await import("moment");
  let locale = moment()
    .locale(language ?? "en")
    .locale();
  if (firstDay !== undefined) {
    const parentLocale = locale;
    locale = `${parentLocale}-week${firstDay}`;
    if (!moment.locales().includes(locale)) {
      // Defining a locale also selects it for the whole process.
      const selected = moment.locale();
      moment.defineLocale(locale, { parentLocale, week: { dow: firstDay } });
      moment.locale(selected);
    }
  }
  return {
    at: (date) => moment(date).locale(locale),
    knowsWeekStart: language !== undefined || firstDay !== undefined,
  };
}
