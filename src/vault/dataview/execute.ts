import { DateTime } from "luxon";
import { VaultError } from "../errors.js";
import { canonicalKey } from "../note/fields.js";
import type { Checkbox } from "../tasks/checkboxes.js";
import type { Budget } from "./budget.js";
import { type Cell, toCells } from "./cells.js";
import { Commands, type Row, type Skipped } from "./commands.js";
import { evaluate } from "./evaluate.js";
import { canFail } from "./failures.js";
import type { Library } from "./library.js";
import { Page } from "./page.js";
import { parseQuery } from "./parse-query.js";
import type { Run } from "./run.js";
import type { QuerySettings } from "./settings.js";
import { notesFrom } from "./sources.js";
import { positionIn, type Query } from "./syntax.js";
import { layered, linkToFile, Mismatch, remembered, typeOf, type Value } from "./values.js";

export interface QueryRequest {
  query: string;
  /** The path of the note that the query stands in. */
  origin?: string;
  settings: QuerySettings;
  offset: number;
  limit: number;
  /** No further row is made once those so far take this many characters. */
  maxChars: number;
}

export interface QueryAnswer {
  headers: string[];
  isOfTasks: boolean;
  rows: { cells: Cell[]; isCut: boolean; task?: { path: string; checkbox: Checkbox } }[];
  total: number;
  skipped?: Skipped;
  /** Folders and notes that FROM names, where there is no note. */
  notFound: string[];
}

interface Line {
  values: Value[];
  task?: Row["task"];
}

export async function runQuery(request: QueryRequest, library: Library, budget: Budget): Promise<QueryAnswer> {
  try {
    return await answer(request, library, budget);
  } catch (error) {
    // The stack has run out, or a text or list has gone past what JavaScript can hold.
    if (!(error instanceof RangeError)) throw error;
    throw new VaultError("too_large", "The query makes a value that is too large or nests too deeply.");
  }
}

async function answer(request: QueryRequest, library: Library, budget: Budget): Promise<QueryAnswer> {
  const { settings, origin = "", offset, limit } = request;
  const query = parseQuery(request.query);
  if (query.thisAt !== undefined && origin === "") {
    const position = positionIn(request.query, query.thisAt);
    throw new VaultError("invalid_input", `The query speaks of its own note at ${position}. Name it in filePath.`);
  }
  const shelf = { library, budget, bookmarked: new Set(settings.bookmarked), canonicalOf: remembered(canonicalKey) };
  const pageAt = remembered((path) => {
    const note = library.at(path);
    return note && new Page(note, shelf);
  });
  const resolve = remembered((linkPath) => library.follow(linkPath, origin));
  const memory = { fixed: new Map(), differences: new Map(), depth: 0 };
  const run: Run = { budget, settings, origin, resolve, pageAt, ...memory };
  const commands = new Commands(request.query, run);

  const isOfTasks = query.type === "task";
  const { notes, notFound } = await notesFrom(query.source, library, run);
  let rows: Row[] = [];
  await budget.forEach(notes, (note) => {
    const page = new Page(note, shelf);
    if (!isOfTasks) rows.push({ id: note.path, fields: page });
    else for (const place of page.taskPlaces()) rows.push(taskRow(page, place));
    budget.holdRows(rows.length);
  });
  for (const command of query.commands) rows = await commands.apply(command, rows);
  const lineOf = (row: Row) => line(query, row, run);
  // A row on which a column fails is not counted. If none can, only the rows that are shown are worked out.
  const lines = isOfTasks ? taskLines(rows, []) : canFail(query) ? await commands.map(rows, lineOf) : rows;

  const shown: QueryAnswer["rows"] = [];
  let chars = 0;
  await budget.forEach<Line | Row>(lines.slice(offset, offset + limit), (one) => {
    if (chars > request.maxChars) return;
    const { values, task } = "values" in one ? one : lineOf(one);
    const row = toCells(values, run);
    const checkbox = task && library.checkboxAt(task.note, task.line);
    shown.push({ cells: row.cells, isCut: row.isCut, task: checkbox && { path: task.note.path, checkbox } });
    chars += row.chars;
  });
  const { skipped } = commands;
  return { headers: headersOf(query), isOfTasks, rows: shown, total: lines.length, skipped, notFound };
}

/** A task has its note's fields too. */
function taskRow(page: Page, place: number): Row {
  const own = page.itemAt(place);
  const task = { note: page.note, line: own.get("line") as number };
  return { id: null, fields: layered(page, own), task };
}

function line({ type, showsId, columns }: Query, row: Row, run: Run): Line {
  run.budget.makeItems(2 + columns.length);
  const values = columns.map(({ expression }) => {
    const value = evaluate(expression, row.fields, run);
    if (type !== "calendar" || value === null || value instanceof DateTime) return value;
    throw new Mismatch(`CALENDAR takes a date but has ${typeOf(value)}`, expression.at);
  });
  return { values: showsId ? [row.members ? row.id : linkToFile(row.id as string), ...values] : values };
}

/** One for each task, after the keys of the groups that it is in. */
function taskLines(rows: Row[], keys: Value[]): Line[] {
  return rows.flatMap(({ id, fields, members, task }) => {
    if (members) return taskLines(members, [...keys, id]);
    return { values: [...keys, fields.get("text") ?? null, fields.get("status") ?? null], task };
  });
}

function headersOf({ type, showsId, columns, commands }: Query): string[] {
  const groups = commands.flatMap((command) => (command.kind === "group" ? command.name : [])).reverse();
  if (type === "task") return [...groups, "text", "status"];
  return [...(showsId ? [groups[0] ?? "File"] : []), ...columns.map(({ name }) => name)];
}
