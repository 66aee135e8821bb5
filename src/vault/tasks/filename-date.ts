import { createRequire } from "node:module";
import type moment from "moment";
import { isValidDay } from "../dates/days.js";
import { noteTitle } from "../paths.js";
import type { TaskSettings } from "./settings.js";

const require = createRequire(import.meta.url);

// Tasks are read note by note, so remembering one answer saves nearly all of the parsing.
let last: { path: string; format: string; day: string | undefined } | undefined;

/** The scheduled date that undated tasks take from their note's name, where the settings ask for it. */
export function filenameDate(path: string, settings: TaskSettings): string | undefined {
  if (!settings.useFilenameAsScheduledDate) return undefined;
  const { filenameAsDateFolders: folders, filenameAsScheduledDateFormat: format } = settings;
  if (folders.length > 0 && !folders.some((folder) => isInFolder(path, folder))) return undefined;
  if (last?.path !== path || last.format !== format) last = { path, format, day: dayInName(path, format) };
  return last.day;
}

function isInFolder(path: string, folder: string): boolean {
  return path.normalize().startsWith(`${folder.normalize().replace(/\/$/, "")}/`);
}

function dayInName(path: string, format: string): string | undefined {
  const name = noteTitle(path);
  if (format) {
    const date = (require("moment") as typeof moment)(name, format, "en", true);
    if (date.isValid()) return date.format("YYYY-MM-DD");
  }
  const day = (/(\d{4})-(\d{2})-(\d{2})/.exec(name) ?? /(\d{4})(\d{2})(\d{2})/.exec(name))?.slice(1).join("-");
  return day && isValidDay(day) ? day : undefined;
}
