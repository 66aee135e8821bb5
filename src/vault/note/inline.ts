/** Offsets into a note's text; `end` is past the last character. */
export interface Span {
  start: number;
  end: number;
}

/** Something in a run of text that is not plain words. A `literal` is code, math or an HTML comment. */
export type Mark = Span &
  (
    | { kind: "tag" | "wikilink" | "literal" | "url" | "html" }
    | { kind: "markdown" | "definition"; label: Span; destination: Span }
  );

/** Anything but white space, ASCII punctuation other than `_-/`, and Unicode's two punctuation blocks. */
const TAG_NAME = /[^\s!-,.:-@[-^`{-~\u2000-\u206f\u2e00-\u2e7f]+/y;
const MAY_HOLD_MARKS = /[#`$[<]|:\/\//;
const LANDMARK = /#|\\[^\w\s]|`+|\$\$|\$(?=\S)|!?\[|\]|<!--|<\/?[a-z][^<>]*>|https?:\/\/[^\s<>`[\])]*/gi;
/** A name may hold single brackets, but in `[[[A]], [[B]]]` the first one opens a list. */
const WIKILINK = /\[\[(?!\[[^[\]]{0,2000}\]\])[^[\]\r\n]{0,2000}(?:(?:\[(?!\[)|\](?!\]))[^[\]\r\n]{0,999}){0,20}\]\]/y;
const TITLE = String.raw`(?:[ \t]+(?:"[^"\n]{0,999}"|'[^'\n]{0,999}'))?`;
const BARE_DESTINATION = String.raw`(?=[^\s)])[^\s()\\]{0,2000}(?:(?:\\\S|\([^\s()]{0,999}\))[^\s()\\]{0,999}){0,20}`;
/** CommonMark 6.3, with parentheses nested one deep. */
const DESTINATION = new RegExp(String.raw`\([ \t]*(<[^<>\n]{0,2000}>|${BARE_DESTINATION})${TITLE}[ \t]*\)`, "y");
/** Not a link, for its spaces, but a `#` in it was not meant as a tag either. */
const SPACED_DESTINATION = /\([^()[\]`\n]*\)/y;
/** CommonMark 4.7, for a destination that names a file. `[later]: maybe` is more often meant as text. */
const DEFINITION = new RegExp(
  String.raw`:[ \t]*(<[^<>\n]{1,2000}>|[^\s#[]{1,2000}\.[a-z]\w{1,5}(?:#\S{0,999})?)${TITLE}[ \t]*$`,
  "ymi",
);
const AT_LINE_START = /(?<=^[> \t]{0,200})/my;

const CLOSERS: Record<string, RegExp> = {
  $$: /\$\$/g,
  // Prices are not math: the closing sign follows no space and precedes no digit.
  $: /(?<![\s\\$])\$(?![\d$])/g,
  "<!--": /-->/g,
};

/** The marks of one paragraph, heading or table cell, in the order in which they end. */
export function scanInline(source: string, passage: Span): Mark[] {
  const text = source.slice(passage.start, passage.end);
  const marks: Mark[] = [];
  if (!MAY_HOLD_MARKS.test(text)) return marks;
  const span = (start: number, end: number) => ({ start: passage.start + start, end: passage.start + end });
  let endOfLiteral: ReturnType<typeof literalFinder> | undefined;
  const openBrackets: number[] = [];
  // Obsidian also starts a tag straight after another inline element, as in `#a#b` or `<br>#b`.
  let elementEnd = 0;

  function add(kind: "tag" | "wikilink" | "literal" | "url" | "html", start: number, end: number | undefined): void {
    if (end === undefined) return;
    marks.push({ kind, start: passage.start + start, end: passage.start + end });
    elementEnd = end;
  }

  function closeBracket(at: number): void {
    const start = openBrackets.pop();
    if (start === undefined) return;
    const isDefinition = text[at + 1] === ":" && text[start + 1] !== "^" && matchAt(AT_LINE_START, text, start);
    const [whole, destination] = matchAt(isDefinition ? DEFINITION : DESTINATION, text, at + 1) ?? [];
    if (whole === undefined || destination === undefined) {
      if (matchAt(SPACED_DESTINATION, text, at + 1)) elementEnd = SPACED_DESTINATION.lastIndex;
      return;
    }
    const from = text.indexOf(destination, at + 2);
    elementEnd = at + 1 + whole.length;
    marks.push({
      kind: isDefinition ? "definition" : "markdown",
      start: passage.start + start,
      end: passage.start + elementEnd,
      label: span(text.indexOf("[", start) + 1, at),
      destination: span(from, from + destination.length),
    });
  }

  LANDMARK.lastIndex = 0;
  for (let found = LANDMARK.exec(text); found; found = LANDMARK.exec(text)) {
    const [sign, at, after] = [found[0], found.index, LANDMARK.lastIndex];
    if (sign === "#") add("tag", at, endOfTag(text, at, at === elementEnd));
    else if (sign[0] === "\\") elementEnd = after;
    else if (sign === "]") closeBracket(at);
    else if (sign === "[" || sign === "![") {
      if (matchAt(WIKILINK, text, after - 1)) add("wikilink", at, WIKILINK.lastIndex);
      else openBrackets.push(at);
    } else if (sign[0] === "`" || sign[0] === "$" || sign === "<!--") {
      endOfLiteral ??= literalFinder(text);
      add("literal", at, endOfLiteral(sign, after));
    } else add(sign[0] === "<" ? "html" : "url", at, after);
    LANDMARK.lastIndex = Math.max(after, elementEnd);
  }
  return marks;
}

export function isTagName(name: string): boolean {
  return matchAt(TAG_NAME, name, 0)?.[0] === name;
}

function endOfTag(text: string, at: number, followsElement: boolean): number | undefined {
  const before = text.slice(Math.max(0, at - 2), at);
  if (!followsElement && !/(?:[\s*_]|==|~~|%%)$/.test(before) && !matchAt(AT_LINE_START, text, at)) return undefined;
  const found = matchAt(TAG_NAME, text, at + 1)?.[0] ?? "";
  const name = before.endsWith("_") ? found.replace(/__?$/, "") : found;
  return name === "" ? undefined : at + 1 + name.length;
}

function matchAt(sticky: RegExp, text: string, offset: number): RegExpExecArray | null {
  sticky.lastIndex = offset;
  return sticky.exec(text);
}

/** Finds where a literal ends, if it does. A search that must fail is never repeated, which keeps the scan linear. */
function literalFinder(text: string): (opener: string, from: number) => number | undefined {
  const neverClosed: string[] = [];
  let lastRunOfLength: Map<number, number> | undefined;

  return (opener, from) => {
    const closer = CLOSERS[opener];
    if (!closer) {
      lastRunOfLength ??= new Map(Array.from(text.matchAll(/`+/g), (run) => [run[0].length, run.index]));
      if ((lastRunOfLength.get(opener.length) ?? -1) < from) return undefined;
      const runs = /`+/g;
      runs.lastIndex = from;
      while (runs.exec(text)?.[0].length !== opener.length);
      return runs.lastIndex;
    }
    if (neverClosed.includes(opener)) return undefined;
    if (matchAt(closer, text, from)) return closer.lastIndex;
    neverClosed.push(opener);
    return undefined;
  };
}
