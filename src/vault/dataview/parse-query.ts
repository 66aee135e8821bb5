import { normalized } from "../../base/unicode.js";
import { TAG } from "./literals.js";
import { AND_OR, operatorOf, parseExpression, parseName, RESERVED, takeLink, takeText } from "./parse-expression.js";
import { Scanner, words } from "./scanner.js";
import type { Command, Named, Query, Source } from "./syntax.js";

const MAX_COLUMNS = 50;
const MAX_GROUPINGS = 10;

const TYPE = words("table|list|task|calendar");
const WITHOUT_ID = words(String.raw`without\s+id`);
const FROM = words("from");
const AS = words("as");
const COMMAND = words(String.raw`where|sort|group\s+by|flatten|limit`);
const DIRECTION = words("asc|ascending|desc|descending");
/** Before a value it is the command; otherwise it is a field or a function. */
const SORT_COMMAND = new RegExp(String.raw`sort\s+(?!${RESERVED.source}|${AS.source})[^\s,+*/%<>=]`, "iuy");
const END = /(?:```\s*)?$/y;

/** The query may come with the fence that it has in a note. */
export function parseQuery(text: string): Query {
  const scanner = new Scanner(text);
  scanner.take(/```(?:dataview(?!js))?/y);
  const type = scanner.expect(TYPE, "TABLE, LIST, TASK or CALENDAR")[0].toLowerCase() as Query["type"];
  const isWithoutId = (type === "table" || type === "list") && scanner.take(WITHOUT_ID) !== null;
  const columns = parseColumns(scanner, type);
  const source = scanner.take(FROM) ? parseSource(scanner) : undefined;
  const commands: Command[] = [];
  while (!scanner.take(END)) {
    const at = scanner.next;
    const command = parseCommand(scanner);
    const groupings = commands.filter(({ kind }) => kind === "group").length;
    if (command.kind === "group" && groupings === MAX_GROUPINGS) {
      scanner.fail(`GROUP BY comes more than ${MAX_GROUPINGS} times`, at);
    }
    if (command.kind === "flatten" && type === "task" && groupings > 0) {
      scanner.fail("FLATTEN after GROUP BY is not supported in a TASK query", at, "Use TABLE … FLATTEN file.tasks.");
    }
    commands.push(command);
  }
  return { type, showsId: !isWithoutId || columns.length === 0, columns, source, commands, thisAt: scanner.thisAt };
}

function parseColumns(scanner: Scanner, type: Query["type"]): Named[] {
  const hasNone = [END, RESERVED, SORT_COMMAND].some((pattern) => scanner.peek(pattern));
  if (type === "task" || (hasNone && type !== "calendar")) return [];
  const columns = scanner.commaSeparated(() => parseNamed(scanner, type === "table"));
  const most = type === "table" ? MAX_COLUMNS : 1;
  const extra = columns[most];
  if (!extra) return columns;
  const advice = type === "table" ? "" : "Use TABLE for more.";
  return scanner.fail(
    `${type.toUpperCase()} shows at most ${most}, and has another value`,
    extra.expression.at,
    advice,
  );
}

function parseNamed(scanner: Scanner, takesName = true): Named {
  const start = scanner.next;
  const expression = parseExpression(scanner);
  const written = scanner.text.slice(start, scanner.offset).split("\n");
  const name =
    takesName && scanner.take(AS) ? parseName(scanner) : normalized(written.map((line) => line.trim()).join(""));
  return { name, expression };
}

function parseCommand(scanner: Scanner): Command {
  const word = scanner.expect(COMMAND, "WHERE, SORT, GROUP BY, FLATTEN or LIMIT")[0].toLowerCase();
  if (word === "where" || word === "limit") return { kind: word, expression: parseExpression(scanner) };
  if (word !== "sort") return { kind: word === "flatten" ? word : "group", ...parseNamed(scanner) };
  const keys = scanner.commaSeparated(() => ({
    expression: parseExpression(scanner),
    isDescending: /^d/i.test(scanner.take(DIRECTION)?.[0] ?? ""),
  }));
  return { kind: "sort", keys };
}

function parseSource(scanner: Scanner): Source {
  let left = parseSourceAtom(scanner);
  for (let found = scanner.take(AND_OR); found; found = scanner.take(AND_OR)) {
    left = { kind: operatorOf(found[0]) as "and" | "or", left, right: parseSourceAtom(scanner) };
  }
  return left;
}

function parseSourceAtom(scanner: Scanner): Source {
  if (scanner.take(/[-!]/y)) return { kind: "not", operand: scanner.nested(() => parseSourceAtom(scanner)) };
  if (scanner.peek(/csv\(/iy)) scanner.fail("csv() is not supported", scanner.next, "Only notes can be queried.");
  const tag = scanner.take(TAG);
  if (tag) return { kind: "tag", name: tag[0].slice(1) };
  const path = takeText(scanner);
  if (path !== undefined) return { kind: "path", name: path };
  const link = takeLink(scanner);
  if (link) return { kind: "incoming", link };
  const opener = scanner.expect(/(outgoing)?\(/iy, '#tag, "folder", [[note]] or outgoing([[note]])');
  const inner: Source = opener[1]
    ? { kind: "outgoing", link: takeLink(scanner) ?? scanner.unexpected("[[note]]") }
    : scanner.nested(() => parseSource(scanner));
  scanner.expect(/\)/y, ")");
  return inner;
}
