import moment from "moment";
import { expect, test } from "vitest";
import { locatePeriodicNote, PERIODS, type Period } from "../../../src/vault/periodic/notes.js";

const PLUGIN = "plugins/periodic-notes/data.json";
const CALENDAR = "plugins/calendar/data.json";
const now = new Date("2030-06-06T09:05Z");

function locate(files: Record<string, unknown>, period: Period, day = "2027-01-02") {
  const all: Record<string, unknown> = { "community-plugins.json": ["periodic-notes", "calendar"], ...files };
  return locatePeriodicNote(async (file) => all[file], period, day);
}

test.each([{}, { "daily-notes.json": { folder: 3, format: " " }, [PLUGIN]: [null] }])(
  "%j gives the defaults",
  async (files) => {
    const notes = await Promise.all(PERIODS.map((period) => locate(files, period)));
    expect(notes.map((note) => note.path)).toEqual([
      "2027-01-02.md",
      "2027-W01.md",
      "2027-01.md",
      "2027-Q1.md",
      "2027.md",
    ]);
  },
);

test("core daily notes use the note's date and the present time", async () => {
  const note = await locate(
    { "daily-notes.json": { folder: "/Daily/", format: "YYYY/MMMM/DD", template: "T/Day" } },
    "daily",
  );
  expect(note).toMatchObject({ path: "Daily/2027/January/02.md", templatePath: "T/Day.md" });
  expect(note.render("{{title}} {{date}} {{time}} {{date:ddd HH}}", now)).toBe("02 2027-01-02 09:05 Sat 09");
});

test("Periodic Notes outranks core only when it and the period are enabled", async () => {
  const files = {
    "daily-notes.json": { folder: "Core" },
    [PLUGIN]: { daily: { enabled: true, format: "YYYY/MM-DD" } },
  };
  const note = await locate(files, "daily");
  expect(note.path).toBe("2027/01-02.md");
  expect(note.render("{{title}} {{date}} {{yesterday}} {{tomorrow}} {{date-3d:D}}", now)).toBe(
    "2027/01-02 2027/01-02 2027/01-01 2027/01-03 30",
  );
  expect((await locate({ ...files, "community-plugins.json": [] }, "daily")).path).toMatch(/^Core\//);
  expect((await locate({ ...files, [PLUGIN]: { daily: { enabled: false } } }, "daily")).path).toMatch(/^Core\//);
});

test("version 1 settings come from the active calendar set", async () => {
  const calendarSets = [
    { id: "a", month: { enabled: true, folder: "A" } },
    { id: "b", month: { enabled: true, folder: "B", templatePath: "T.md" } },
  ];
  const note = await locate({ [PLUGIN]: { activeCalendarSet: "b", calendarSets } }, "monthly");
  expect(note).toMatchObject({ path: "B/2027-01.md", templatePath: "T.md" });
  expect(note.render("{{month}} {{month-1M:MMM D}} {{monday}}", now)).toBe("2027-01 Dec 1 {{monday}}");
});

test.each<[object, string, string]>([
  [{ [CALENDAR]: { weeklyNoteFolder: "W", localeOverride: "system-default" } }, "W/2027-W01.md", "Dec 28, Dec 27"],
  [{ [CALENDAR]: { weekStart: "monday" } }, "2027-W01.md", "Dec 28, Jan 3"],
  [{ [CALENDAR]: { localeOverride: "en-gb" } }, "2026-W53.md", "Dec 28, Jan 3"],
  [{ [CALENDAR]: { weeklyNoteFormat: "GGGG-[W]WW" } }, "2026-W53.md", "Dec 28, Jan 3"],
  [
    { [PLUGIN]: { calendarSets: [] }, "app.json": { localeOverride: "de", weekStart: "saturday" } },
    "2026-W53.md",
    "Jan. 4, Jan. 3",
  ],
])("the week follows %j", async (files, path, days) => {
  const note = await locate({ ...files }, "weekly");
  expect([note.path, note.render("{{monday:MMM D}}, {{sunday:MMM D}}", now)]).toEqual([path, days]);
  expect(moment.locale()).toBe("en");
});
