import type { Moment } from "moment";
import { normalized, withPlainSpaces } from "../../base/unicode.js";
import type { ConfigReader } from "../config.js";
import { VaultError } from "../errors.js";
import { loadCalendar } from "./calendar.js";
import { asSettings, pathSetting, readPluginSettings, textSetting } from "./settings.js";
import { builtInVariables, type DateVariable, substitute } from "./substitute.js";

export interface TemplateValues {
  title: string;
  now: Date;
  /** These outrank the built-in ones. */
  variables?: Record<string, string> | undefined;
}

export interface DateFormats {
  date: string;
  time: string;
}

const MAX_NAMES_LISTED = 20;

/** The folder of the core Templates plugin or, failing that, of Templater; else the one that most people use. */
export async function templatesFolder(readConfig: ConfigReader): Promise<string> {
  return (
    pathSetting(asSettings(await readConfig("templates.json")).folder) ??
    pathSetting((await readPluginSettings(readConfig, "templater-obsidian"))?.templates_folder) ??
    "Templates"
  );
}

/**
 * A variable that the template has no place for is refused, because its text would be lost. A place that gets no value
 * stays as written, and the first few are named in `unfilled`.
 */
export async function renderTemplate(
  readConfig: ConfigReader,
  template: string,
  { title, now, variables = {} }: TemplateValues,
): Promise<{ text: string; unfilled: string[] }> {
  const calendar = await loadCalendar(readConfig);
  const builtIn = builtInVariables(title, dateAndTime(calendar.at(now), await readDateFormats(readConfig)));
  const placeholders = new Set<string>();
  const unfilled = new Set<string>();
  const given = new Map(Object.entries(variables).map(([name, value]) => [plainName(name), value]));
  const text = substitute(template, (written) => {
    const name = plainName(written);
    const value = given.get(name) ?? builtIn(written);
    placeholders.add(name);
    if (value === undefined) unfilled.add(name);
    return value;
  });

  const unused = [...given.keys()].find((name) => !placeholders.has(name));
  if (unused === undefined) return { text, unfilled: [...unfilled].slice(0, MAX_NAMES_LISTED) };
  const known = [...placeholders].slice(0, MAX_NAMES_LISTED).map((name) => `{{${name}}}`);
  throw new VaultError(
    "invalid_input",
    `The template has no {{${unused.slice(0, 100)}}}. It has ${known.join(", ") || "no variables"}. Put other text in content.`,
  );
}

function plainName(name: string): string {
  return withPlainSpaces(normalized(name));
}

/** Templater's `<% … %>` is JavaScript that Obsidian may run. It is never evaluated here. */
export function hasTemplaterCode(text: string): boolean {
  return text.includes("<%");
}

export async function readDateFormats(readConfig: ConfigReader): Promise<DateFormats> {
  const { dateFormat, timeFormat } = asSettings(await readConfig("templates.json"));
  return { date: textSetting(dateFormat) ?? "YYYY-MM-DD", time: textSetting(timeFormat) ?? "HH:mm" };
}

export function dateAndTime(date: Moment, formats: DateFormats): Map<string, DateVariable> {
  return new Map([
    ["date", { date, format: formats.date }],
    ["time", { date, format: formats.time }],
  ]);
}
