import { closest, distance } from "fastest-levenshtein";
import { normalized } from "../../base/unicode.js";
import { FUNCTIONS } from "./functions/all.js";
import { LINK, NUMBER, QUOTED, readLink, unquote } from "./literals.js";
import { NAME, type Scanner, words } from "./scanner.js";
import type { Expression, Operator } from "./syntax.js";
import { readDate, readDuration, relativeDate } from "./time.js";
import type { WrittenLink } from "./values.js";

/** SORT is missing because it is also a function. */
export const RESERVED = words("from|where|limit|group|flatten");
export const AND_OR = new RegExp(`${words("and|or").source}|[&|]`, "iuy");

/** Loosest first. As in Dataview, AND binds no tighter than OR. */
const LEVELS = [AND_OR, /[<>!]=|[<>=]/y, /[+-]/y, /[*/%]/y];
const CONSTANT = words("true|false|null");
const LAMBDA_HEAD = /\(([^()"]*)\)\s*=>/y;
const BARE_ARGUMENT = /\(([^()"]{1,200})\)/y;

export function parseExpression(scanner: Scanner): Expression {
  return scanner.nested(() => parseLevel(scanner, 0));
}

export function operatorOf(written: string): Operator {
  return (written === "&" ? "and" : written === "|" ? "or" : written.toLowerCase()) as Operator;
}

export function takeText(scanner: Scanner): string | undefined {
  const found = scanner.take(QUOTED);
  return found ? normalized(unquote(found[0])) : undefined;
}

export function parseName(scanner: Scanner): string {
  return takeText(scanner) ?? normalized(scanner.expect(NAME, "a name")[0]);
}

export function takeLink(scanner: Scanner): WrittenLink | undefined {
  const found = scanner.take(LINK);
  if (!found) return undefined;
  const link = readLink(normalized(found[0]));
  if (link.path === "") scanner.thisAt ??= found.index;
  return link;
}

function parseLevel(scanner: Scanner, level: number): Expression {
  const operators = LEVELS[level];
  if (!operators) return parseOperand(scanner);
  let left = parseLevel(scanner, level + 1);
  for (let found = scanner.take(operators); found; found = scanner.take(operators)) {
    const right = parseLevel(scanner, level + 1);
    left = fixedIf([left, right], { kind: "binary", at: found.index, operator: operatorOf(found[0]), left, right });
  }
  return left;
}

/** What follows an operand without a space belongs to it: `a.b`, `a[0]`, `a(1)`. */
function parseOperand(scanner: Scanner): Expression {
  const negation = !scanner.peek(LINK) && scanner.take(/!/y);
  if (negation) return { kind: "not", at: negation.index, operand: scanner.nested(() => parseOperand(scanner)) };
  let operand = parseAtom(scanner);
  for (;;) {
    const at = scanner.offset;
    const sign = scanner.take(/[.[(]/y, at)?.[0];
    if (sign === undefined) return operand;
    if (sign === "(") {
      operand = { kind: "call", at, callee: operand, args: parseItems(scanner, /\)/y, ")") };
    } else if (sign === "[") {
      operand = { kind: "index", at, holder: operand, key: parseExpression(scanner) };
      scanner.expect(/\]/y, "]");
    } else {
      const value = normalized(scanner.expect(NAME, "a field's name")[0]);
      operand = { kind: "index", at, holder: operand, key: { kind: "constant", at, value } };
    }
  }
}

function parseAtom(scanner: Scanner): Expression {
  const at = scanner.next;
  const link = takeLink(scanner);
  if (link) return { kind: "link", at, link };
  const text = takeText(scanner);
  if (text !== undefined) return { kind: "constant", at, value: text };
  const number = scanner.take(NUMBER);
  if (number) return { kind: "constant", at, value: Number(number[0]) };
  const constant = scanner.take(CONSTANT);
  if (constant) return { kind: "constant", at, value: JSON.parse(constant[0].normalize("NFKC").toLowerCase()) };
  if (scanner.take(/\[/y)) return { kind: "list", at, items: parseItems(scanner, /\]/y, "]") };
  if (scanner.take(/\{/y)) return { kind: "object", at, entries: parseEntries(scanner) };
  if (scanner.peek(LAMBDA_HEAD)) return parseLambda(scanner, at);
  if (scanner.take(/\(/y)) {
    const inner = parseExpression(scanner);
    scanner.expect(/\)/y, ")");
    return inner;
  }
  if (scanner.peek(RESERVED)) scanner.unexpected('a value (a field with a command\'s name is written row["name"])');
  const name = normalized(scanner.expect(NAME, "a value")[0]);
  if (scanner.text[scanner.offset] === "(") return parseTimeLiteral(scanner, name, at) ?? parseCall(scanner, name, at);
  if (scanner.peek(/=>/y)) scanner.fail("A lambda's parameter needs parentheses", at, `Write (${name}) => …`);
  if (name === "this") scanner.thisAt ??= at;
  return { kind: "name", at, name };
}

function parseItems(scanner: Scanner, closer: RegExp, written: string): Expression[] {
  if (scanner.take(closer)) return [];
  const items = scanner.commaSeparated(() => parseExpression(scanner));
  scanner.expect(closer, `a comma or ${written}`);
  return items;
}

function parseEntries(scanner: Scanner): [string, Expression][] {
  if (scanner.take(/\}/y)) return [];
  const entries = scanner.commaSeparated((): [string, Expression] => {
    const key = parseName(scanner);
    scanner.expect(/:/y, "a colon");
    return [key, parseExpression(scanner)];
  });
  scanner.expect(/\}/y, "a comma or }");
  return entries;
}

function parseLambda(scanner: Scanner, at: number): Expression {
  scanner.take(/\(/y);
  const parameter = () => normalized(scanner.expect(NAME, "a parameter's name")[0]);
  const parameters = scanner.peek(/\)/y) ? [] : scanner.commaSeparated(parameter);
  scanner.expect(/\)\s*=>/y, ") =>");
  return { kind: "lambda", at, parameters, body: parseExpression(scanner) };
}

/** `date(today)`, `date(2021-04-18)` and `dur(1 day)` take their text without quotes. */
function parseTimeLiteral(scanner: Scanner, name: string, at: number): Expression | undefined {
  if (name !== "date" && name !== "dur") return undefined;
  const text = scanner.peek(BARE_ARGUMENT)?.[1]?.trim() ?? "";
  const value = name === "dur" ? readDuration(text) : (readDate(text) ?? relativeDate(text));
  if (value) {
    scanner.take(BARE_ARGUMENT);
    return { kind: "constant", at, value };
  }
  const example = name === "dur" ? "dur(2 days 4 hours)" : "date(2021-04-18) or date(2021-04-18T09:30)";
  return /^\d/.test(text) ? scanner.fail(`${name}(${text}) is not valid`, at, `Write it like ${example}.`) : undefined;
}

function parseCall(scanner: Scanner, name: string, at: number): Expression {
  const builtin = FUNCTIONS.get(name);
  if (!builtin) {
    const names = [...FUNCTIONS.keys()];
    const nearest = closest(name.toLowerCase(), names);
    const advice = distance(name.toLowerCase(), nearest) < 2 ? `Try ${nearest}().` : `There are: ${names.join(", ")}.`;
    scanner.fail(`Dataview has no function ${name}()`, at, advice);
  }
  scanner.take(/\(/y);
  const args = parseItems(scanner, /\)/y, ")");
  const { least, most } = builtin;
  if (args.length < least || args.length > most) {
    const wanted = `${least === most ? least : `${least} to ${most}`} argument${most === 1 ? "" : "s"}`;
    scanner.fail(`${name}() takes ${wanted} but has ${args.length}`, at);
  }
  return fixedIf(args, { kind: "builtin", at, name, args });
}

function fixedIf(operands: Expression[], inner: Expression): Expression {
  const isFixed = operands.every(({ kind }) => kind === "constant" || kind === "fixed");
  return isFixed ? { kind: "fixed", at: inner.at, inner } : inner;
}
