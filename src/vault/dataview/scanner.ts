import { VaultError } from "../errors.js";
import { positionIn } from "./syntax.js";

const MAX_DEPTH = 64;
const GAP = /(?:\s|\/\/.*)*/y;

const PICTURE = String.raw`\p{Extended_Pictographic}\p{Regional_Indicator}`;
const NAME_PART = String.raw`[\p{L}\p{M}0-9_\-${PICTURE}\p{Emoji_Modifier}\u200d]`;
export const NAME = new RegExp(String.raw`[\p{L}${PICTURE}]${NAME_PART}*`, "uy");

/** What people bring from other languages, and what Dataview has instead. */
const HINTS: [RegExp, string][] = [
  [/^=/, "Compare with a single =."],
  [/^[&|]/, "Write AND or OR."],
  [/^['“‘]/, "Text goes in straight double quotes."],
  [/^"/, "Check that each quote is closed."],
  [/^#/, 'Outside FROM a tag is text, as in contains(file.tags, "#tag").'],
  [/^-[\p{L}(]/u, "Negate a number as 0 - x."],
  [/^order\b/i, "Write SORT."],
  [/^(?:like|in)\b/i, "Use contains(where, what)."],
  [/^from\b/i, "FROM comes once, before the other commands."],
  [/^(?:dataviewjs|\$=|dv\.|const |let |await )/, "DataviewJS is never run."],
];

/** A pattern for `take` that matches any of these words in any case, but not the start of a longer name. */
export function words(alternatives: string): RegExp {
  return new RegExp(`(?:${alternatives})(?!${NAME_PART})`, "iuy");
}

/** Reads a query from left to right. Patterns must be sticky. */
export class Scanner {
  /** The end of what has been taken. */
  offset = 0;
  thisAt: number | undefined;
  private depth = 0;

  constructor(readonly text: string) {}

  /** Where the next token starts, past spaces and comments. */
  get next(): number {
    GAP.lastIndex = this.offset;
    GAP.test(this.text);
    return GAP.lastIndex;
  }

  peek(pattern: RegExp, at = this.next): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.text);
  }

  take(pattern: RegExp, at = this.next): RegExpExecArray | null {
    const found = this.peek(pattern, at);
    if (found) this.offset = at + found[0].length;
    return found;
  }

  expect(pattern: RegExp, wanted: string): RegExpExecArray {
    return this.take(pattern) ?? this.unexpected(wanted);
  }

  commaSeparated<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.take(/,/y)) items.push(item());
    return items;
  }

  nested<Node>(parse: () => Node): Node {
    if (++this.depth > MAX_DEPTH) this.fail(`The query nests more than ${MAX_DEPTH} deep`, this.next);
    const node = parse();
    this.depth--;
    return node;
  }

  unexpected(wanted: string): never {
    const rest = this.text.slice(this.next);
    const found = rest === "" ? "the end of the query" : `\`${/^\S{1,30}/u.exec(rest)?.[0]}\``;
    return this.fail(`Expected ${wanted} but found ${found}`, this.next, HINTS.find(([sign]) => sign.test(rest))?.[1]);
  }

  fail(problem: string, at: number, advice = ""): never {
    throw new VaultError("invalid_input", `${problem} at ${positionIn(this.text, at)}. ${advice}`.trim());
  }
}
