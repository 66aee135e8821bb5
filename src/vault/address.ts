import { ACTIVE, type Access, isActive, type Note } from "./access.js";
import { addDays, daysBetween, today } from "./dates/days.js";
import { parseDay } from "./dates/parse.js";
import { parseDayRange } from "./dates/ranges.js";
import { VaultError } from "./errors.js";
import { isNotePath, noteTitle } from "./paths.js";
import { locatePeriodicNote, PERIODS, type Period, type PeriodicNote } from "./periodic/notes.js";

const MAX_RANGE_DAYS = 366;
const PERIODIC = new RegExp(`^@(${PERIODS.join("|")})(?::(.+))?$`, "i");

/** Where an address leads. An address is a path, or a periodic note such as `@daily` or `@weekly:next monday`. */
export interface Target {
  path: string;
  note: Note | undefined;
  /** Messages use `name`, since the path comes from the settings and may be hidden. */
  periodic?: { name: string; startingText(): Promise<string> };
}

function parsePeriodic(address: string): { period: Period; when: string | undefined } | undefined {
  const [, period, when] = PERIODIC.exec(address) ?? [];
  return period ? { period: period.toLowerCase() as Period, when } : undefined;
}

export function isPeriodicRange(address: string): boolean {
  const { period, when = "" } = parsePeriodic(address) ?? {};
  return (
    when.includes("..") || (period === "daily" && /^(this|last|next|past)[ -](week|month|\d+[ -]days)$/i.test(when))
  );
}

export async function resolveAddress(access: Access, address: string): Promise<Target> {
  const periodic = parsePeriodic(address);
  if (!periodic) {
    const path = isActive(address) ? await activeNote(access) : address;
    return { path, note: await access.noteIfAny(path) };
  }
  if (isPeriodicRange(address)) {
    throw new VaultError("invalid_input", "A span of notes can only be fetched. Name one day, as in @daily:tomorrow.");
  }
  return periodicTarget(access, periodic.period, await dayIn(periodic.period, periodic.when ?? "today"));
}

/** An open canvas or picture must not lead to a new note beside it. */
async function activeNote(access: Access): Promise<string> {
  const path = await access.pathOf(ACTIVE);
  if (isNotePath(path)) return path;
  throw await access.notFound(path);
}

/** A longer period may be named whole, as in `@weekly:last week` or `@monthly:2027-03`. */
async function dayIn(period: Period, when: string): Promise<string> {
  return (period !== "daily" && (await parseDayRange(when)).from) || parseDay(when);
}

async function periodicTarget(access: Access, period: Period, day: string): Promise<Target> {
  const located = await locatePeriodicNote(access.readConfig, period, day);
  const { path, templatePath, render } = located;
  async function startingText(): Promise<string> {
    // Obsidian, too, makes an empty note when the template in the settings is gone.
    const template = templatePath ? await access.noteIfAny(templatePath) : undefined;
    return template ? render(template.text, new Date()) : "";
  }
  const [note] = await existingNotes(access, [located]);
  return { path, note, periodic: { name: `${period} note for ${day}`, startingText } };
}

async function existingNotes(access: Access, wanted: PeriodicNote[]): Promise<Note[]> {
  const notes: Note[] = [];
  let filed: string[] | undefined;
  for (const { path, filedUnder } of wanted) {
    let note = await access.noteIfAny(path);
    if (!note && filedUnder) {
      filed ??= await access.contents(filedUnder);
      const [moved, another] = filed.filter((other) => isNotePath(other) && noteTitle(other) === noteTitle(path));
      if (moved && !another) note = await access.noteIfAny(moved);
    }
    if (note) notes.push(note);
  }
  return notes;
}

export async function requireNote(access: Access, { path, note, periodic }: Target): Promise<Note> {
  if (note) return note;
  if (!periodic) throw await access.notFound(path);
  throw new VaultError("not_found", `There is no ${periodic.name} yet. create_daily_note makes it.`);
}

/** The notes that exist for an address such as `@daily:2027-01-04..2027-01-10`, oldest first. */
export async function notesInRange(access: Access, address: string): Promise<Note[]> {
  const { period = "daily", when = "" } = parsePeriodic(address) ?? {};
  const { from, to = today() } = await parseDayRange(when, new Date(), "past");
  if (from === undefined || daysBetween(from, to) >= MAX_RANGE_DAYS) {
    throw new VaultError(
      "invalid_input",
      `A range of notes needs a first day, and spans at most ${MAX_RANGE_DAYS} days.`,
    );
  }
  const wanted = new Map<string, PeriodicNote>();
  for (let day = from; day <= to; day = addDays(day, 1)) {
    const located = await locatePeriodicNote(access.readConfig, period, day);
    wanted.set(located.path, located);
  }
  const notes = await existingNotes(access, [...wanted.values()]);
  if (notes.length === 0) throw new VaultError("not_found", `There are no ${period} notes from ${from} to ${to}.`);
  return notes;
}
