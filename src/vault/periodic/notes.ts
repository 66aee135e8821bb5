import type { Moment } from "moment";
import type { ConfigReader } from "../config.js";
import { startOfDay } from "../dates/days.js";
import { noteTitle, withNoteExtension } from "../paths.js";
import { type Calendar, loadCalendar, WEEKDAYS } from "../templates/calendar.js";
import { type DateFormats, dateAndTime, readDateFormats } from "../templates/core.js";
import { pathSetting } from "../templates/settings.js";
import { builtInVariables, type DateVariable, substitute } from "../templates/substitute.js";
import { type Period, readPeriodSettings, UNITS } from "./settings.js";

export { PERIODS, type Period } from "./settings.js";

export interface PeriodicNote {
  /** Vault-relative, with `.md`. It comes from settings, so it needs the same checks as a caller's path. */
  path: string;
  /** Where else to look for a note of this name: Periodic Notes also finds those moved within its folder. */
  filedUnder?: string;
  templatePath?: string;
  render(template: string, now: Date): string;
}

/** Where the vault's settings put the note of the period that holds `day`, and how its template is filled. */
export async function locatePeriodicNote(readConfig: ConfigReader, period: Period, day: string): Promise<PeriodicNote> {
  const { folder, format, template, isCore } = await readPeriodSettings(readConfig, period);
  const calendar = await loadCalendar(readConfig);
  const first = firstDay(calendar, period, format, day);
  const name = pathSetting(first.format(format)) ?? day;
  const title = isCore ? noteTitle(name) : name;
  const formats = isCore ? await readDateFormats(readConfig) : undefined;
  return {
    path: withNoteExtension(folder ? `${folder}/${name}` : name),
    ...(!isCore && folder && /(YY|gg|GG)[^/]*$/.test(format) && { filedUnder: folder }),
    ...(template && { templatePath: withNoteExtension(template) }),
    render(text, now) {
      const date = first.clone().set({ hour: now.getHours(), minute: now.getMinutes(), second: now.getSeconds() });
      const dates = periodVariables(period, date, format, formats ?? { date: format, time: "HH:mm" });
      return substitute(text, builtInVariables(title, dates));
    },
  };
}

function firstDay(calendar: Calendar, period: Period, format: string, day: string): Moment {
  // A name with an ISO week number would be a week behind if it were taken from a guessed Sunday.
  const isIsoWeek = period === "weekly" && !calendar.knowsWeekStart && format.replace(/\[[^[\]]*\]/g, "").includes("W");
  return calendar.at(startOfDay(day)).startOf(isIsoWeek ? "isoWeek" : UNITS[period]);
}

/** `date` is the period's first day at the present time of day; `format` is that of the note's name. */
function periodVariables(
  period: Period,
  date: Moment,
  format: string,
  formats: DateFormats,
): Map<string, DateVariable> {
  const variables = dateAndTime(date, formats);
  const define = (name: string, days: number, shownAs = format) =>
    variables.set(name, { date: date.clone().add(days, "days"), format: shownAs });
  if (period === "daily") {
    define("yesterday", -1);
    define("tomorrow", 1);
  } else if (period === "weekly") {
    for (const [index, name] of WEEKDAYS.entries()) define(name, (index - date.day() + 7) % 7, "YYYY-MM-DD");
  } else {
    define(UNITS[period], 0);
  }
  return variables;
}
