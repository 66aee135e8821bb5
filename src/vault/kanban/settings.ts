import type { ConfigReader } from "../config.js";
import { startOfDay } from "../dates/days.js";
import { lineEnd, lineStart } from "../note/lines.js";
import { loadTaskSettings } from "../tasks/settings.js";
import { statusOf } from "../tasks/statuses.js";
import { loadCalendar } from "../templates/calendar.js";
import { asSettings, readPluginSettings, type Settings, textSetting } from "../templates/settings.js";
import type { Board, Card } from "./board.js";

export type BoardSettings = Awaited<ReturnType<typeof loadBoardSettings>>;

const TASKS_PLUGIN = "obsidian-tasks-plugin";
const NUMERIC_DATE = /^\d{1,4}[./-]\d\d?[./-]\d{1,4}$/;
const MOST_MARKS = 100;

/** A board's frontmatter outranks its settings block, and that the plugin's own settings. */
export async function loadBoardSettings(readConfig: ConfigReader, board: Board) {
  const plugin = await readPluginSettings(readConfig, "obsidian-kanban");
  const settings = { ...plugin, ...footerSettings(board), ...board.note.properties };
  const format = (textSetting(settings["date-format"]) ?? (await usualDateFormat(readConfig))).slice(0, 100);
  const trigger = textSetting(settings["date-trigger"]) ?? "@";
  const escaped = trigger.slice(0, 20).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const marked = new RegExp(String.raw`(?<!\S)${escaped}(?:\{([^{}\n]{1,100})\}|\[\[([^[\]\n]{1,100})\]\])`, "g");
  const calendar = await loadCalendar(readConfig);
  const { default: moment } = await import("moment");
  const locale = calendar.at(new Date()).locale();
  const tasks = await loadTaskSettings(readConfig);

  /** `day` is `YYYY-MM-DD`, or as written if it is not in the board's format. A mention, `@[[Ann]]`, is no date. */
  function findDate(text: string) {
    let tried = 0;
    for (const { 0: whole, 1: plain, 2: linked, index } of text.matchAll(marked)) {
      const written = (plain ?? linked) as string;
      const parsed = moment(written, format, locale, true);
      const day = parsed.isValid() ? parsed.locale("en").format("YYYY-MM-DD") : NUMERIC_DATE.exec(written)?.[0];
      if (day !== undefined) return { day, start: index, end: index + whole.length };
      if (++tried === MOST_MARKS) break;
    }
    return undefined;
  }

  return {
    tasks,
    /** The plugin then has Tasks tick a card, which adds the done date and the next occurrence. */
    usesTasksPlugin: await hasTasksPlugin(readConfig),
    addsOnTop: textSetting(settings["new-card-insertion-method"])?.startsWith("prepend") ?? false,
    indent: asSettings(await readConfig("app.json")).useTab === false ? "    " : "\t",
    findDate,
    writeDate(day: string): string {
      const written = calendar.at(startOfDay(day)).format(format);
      return trigger + (settings["link-date-to-daily-note"] === true ? `[[${written}]]` : `{${written}}`);
    },
    isCompleted: ({ checkbox = " " }: Card) => /x/i.test(checkbox) || statusOf(checkbox, tasks).type === "DONE",
  };
}

/** A block that is not JSON is left as it is, and counts as empty. */
function footerSettings({ note, footer }: Board): Settings {
  const text = footer ? note.text.slice(lineStart(note, footer.line), lineEnd(note, footer.lastLine)) : "";
  try {
    return asSettings(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  } catch {
    return {};
  }
}

/** The plugin borrows the format of Daily notes, Natural Language Dates or Templates, in that order. */
async function usualDateFormat(readConfig: ConfigReader): Promise<string> {
  const enabled = await readConfig("core-plugins.json");
  const core = async (name: string) => {
    const isOff = Array.isArray(enabled) ? !enabled.includes(name) : asSettings(enabled)[name] === false;
    return asSettings(isOff ? undefined : await readConfig(`${name}.json`));
  };
  return (
    textSetting((await core("daily-notes")).format) ??
    textSetting((await readPluginSettings(readConfig, "nldates-obsidian"))?.format) ??
    textSetting((await core("templates")).dateFormat) ??
    "YYYY-MM-DD"
  );
}

async function hasTasksPlugin(readConfig: ConfigReader): Promise<boolean> {
  const enabled = await readConfig("community-plugins.json");
  if (Array.isArray(enabled)) return enabled.includes(TASKS_PLUGIN);
  return (await readConfig(`plugins/${TASKS_PLUGIN}/data.json`)) !== undefined;
}
