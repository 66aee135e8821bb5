import { z } from "zod";
import { READ } from "../../base/scopes.js";
import type { Cell } from "../../vault/dataview/cells.js";
import { loadQuerySettings } from "../../vault/dataview/settings.js";
import { taskRef } from "../../vault/tasks/ref.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { shorten } from "../envelope.js";
import { CONTENT_BUDGET, pageArguments, pageOutput, pager } from "../paging.js";
import { tableLine } from "../task-formats.js";

/** For all the headers together. */
const MAX_HEADER_CHARS = 1500;
const MAX_WARNING_CHARS = 300;

export const dataviewQuery = defineAction({
  name: "dataview_query",
  title: "Run a Dataview query",
  description:
    "Run Dataview DQL (TABLE, LIST, TASK; no JS) over properties and inline fields, " +
    "e.g. TABLE rating FROM #book WHERE rating > 3 SORT file.mtime DESC.",
  scope: READ,
  idempotent: true,
  input: inputOf({
    query: z.string().min(1).max(10_000),
    filePath: shortText.optional().describe("The note meant by this and [[]]"),
    format: z.enum(["rows", "table"]).default("rows").describe("table is Markdown"),
    ...pageArguments(100, 1000),
  }),
  output: z.object({
    data: z.object({
      headers: z.array(z.string()),
      rows: z.array(z.array(z.unknown())).optional(),
      table: z.string().optional(),
      warnings: z.array(z.string()).optional(),
      ...pageOutput,
    }),
  }),
  target: (input) => input.filePath,
  async run(input, context) {
    const { query, filePath, limit } = input;
    const { offset, page } = pager(input);
    const origin = filePath === undefined ? undefined : (await context.vault.readNote(context.address(filePath))).path;
    const settings = await loadQuerySettings(context.vault.readConfig);
    const { total, skipped, notFound, gaps, ...answer } = await context.vault.ask(undefined, (call, area) =>
      call("dataview", area, { query, origin, settings, offset, limit, maxChars: CONTENT_BUDGET }),
    );
    const headerChars = Math.floor(MAX_HEADER_CHARS / answer.headers.length);
    const headers = answer.headers.map((header) => shorten(header.replace(/[\p{Cc}\p{Cs}]/gu, " "), headerChars));
    if (answer.isOfTasks) headers.push("taskRef");
    const rows = answer.rows.map(({ cells, task }) =>
      answer.isOfTasks ? [...cells, task ? taskRef(context.noteId(task.path), task.checkbox) : null] : cells,
    );
    const warnings = [
      notFound.length > 0 && `FROM takes full paths, and there are no notes at: ${notFound.join(", ")}`,
      skipped && `Left out, as in Dataview: ${skipped.rows} row(s) on which the query failed. ${skipped.reason}`,
      answer.rows.some(({ isCut }) => isCut) && "Long cells are cut at …; use FLATTEN or slice() to see the rest.",
    ].flatMap((warning) => (warning ? shorten(warning, MAX_WARNING_CHARS) : []));
    const about = { headers, ...(warnings.length > 0 && { warnings }) };
    if (input.format === "table") {
      const { items, data } = page(rows.map(markdownRow), total, gaps);
      const head = [markdownRow(headers), tableLine(headers.map(() => "---"))];
      return { data: { ...about, table: [...head, ...items].join("\n"), ...data } };
    }
    const { items, data } = page(rows, total, gaps);
    return { data: { ...about, rows: items, ...data } };
  },
});

function markdownRow(cells: Cell[]): string {
  return tableLine(cells.map((cell) => cellText(cell).replace(/\r\n?|\n/g, "<br>")));
}

function cellText(cell: Cell, isNested = false): string {
  if (cell === null || typeof cell !== "object") return String(cell ?? "-");
  if (!Array.isArray(cell)) return JSON.stringify(cell);
  const items = cell.map((item) => cellText(item, true)).join(", ");
  return isNested ? `(${items})` : items;
}
