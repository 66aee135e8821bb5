import MarkdownIt, { type StateBlock, type Token } from "markdown-it";

/** What the outline needs of a markdown-it token. Lines count from the start of the source. */
export interface BlockToken {
  type: string;
  tag: string;
  level: number;
  /** First line, and the line after the last. Table cells have none. */
  map: [number, number] | null;
  content: string;
  checkbox: string | undefined;
  /** A fence's opening marks, and what follows them on that line. */
  markup?: string;
  info?: string;
}

/** A list takes two levels, a quote one. Anything deeper is read as text. */
const MAX_LEVEL = 64;
const MAX_HTML_LINE = 100_000;
const MAX_TOKENS = 600_000;

class TooIntricate extends Error {}

const KEPT_AT_ANY_LEVEL = new Set(["inline", "list_item_open", "tr_open", "fence"]);
const INTERRUPTS = { alt: ["paragraph", "blockquote", "list"] };
const CHECKBOX = /\[(.)\](?=[ \t\n])/uy;
const CALLOUT_TITLE = /\[![^\]\n]{1,100}\]/y;

/** Keeps only the tokens that the outline reads, in a slim form: making markdown-it's own costs more than parsing. */
class OutlineState extends MarkdownIt.StateBlock {
  readonly kept: BlockToken[] = [];
  latest: BlockToken | undefined;
  lookaheadLeft = 4 * this.lineMax + 10_000;

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    if (nesting < 0) this.level--;
    const token: BlockToken = { type, tag, level: this.level, map: null, content: "", checkbox: undefined };
    if (nesting >= 0 && (this.level === 0 || KEPT_AT_ANY_LEVEL.has(type))) this.kept.push(token);
    if (this.kept.length > MAX_TOKENS) throw new TooIntricate();
    if (nesting > 0) this.level++;
    this.latest = token;
    return token as unknown as Token;
  }
}

type Rule = (state: OutlineState, line: number, endLine: number, silent: boolean) => boolean;

// Link definitions stay paragraphs, so that tags in footnotes are seen.
const markdown = new MarkdownIt({ html: true, maxNesting: 2 * MAX_LEVEL }).disable("reference");
addRule("lookahead_limit", limitLookahead, { alt: ["blockquote"] });
addRule("checkbox", noteCheckbox);
addRule("single_line", singleLineOfText);
addRule("long_html", overlongHtmlTag, INTERRUPTS);
addRule("comment", delimitedBlock("comment", "%%"), INTERRUPTS);
addRule("math", delimitedBlock("math", "$$"), INTERRUPTS);

/**
 * The top-level blocks, list items, table rows and runs of text of `source`, whose line breaks must be `\n`, in order.
 * `undefined` if there are too many to hold.
 */
export function tokenize(source: string): BlockToken[] | undefined {
  const state = new OutlineState(source, markdown, {}, []);
  try {
    markdown.block.tokenize(state, 0, state.lineMax);
    return state.kept;
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

function addRule(name: string, rule: Rule, options?: { alt: string[] }): void {
  markdown.block.ruler.before("table", name, (state, ...rest) => rule(state as OutlineState, ...rest), options);
}

/** Each quote scans ahead for lazy lines, which is quadratic when quotes and text alternate. This ends the scans. */
function limitLookahead(state: OutlineState, _line: number, _endLine: number, silent: boolean): boolean {
  return silent && --state.lookaheadLeft < 0;
}

/** Consumes nothing. Only here is it known where an item's content starts. */
function noteCheckbox(state: OutlineState, line: number): boolean {
  const item = state.latest;
  if (item?.type === "list_item_open" && item.map?.[0] === line && !isIndentedCode(state, line)) {
    item.checkbox = matchAt(CHECKBOX, state, line)?.[1];
  }
  return false;
}

/** A callout's title does not run on into its body. Nor does a line that nests too deeply. */
function singleLineOfText(state: OutlineState, line: number): boolean {
  const isTitle = state.latest?.type === "blockquote_open" && matchAt(CALLOUT_TITLE, state, line) !== null;
  return (isTitle || state.level >= MAX_LEVEL) && takeLineAsText(state, line);
}

/** markdown-it's pattern for an HTML tag overflows the stack on a great many attributes. */
function overlongHtmlTag(state: OutlineState, line: number, _endLine: number, silent: boolean): boolean {
  if ((state.eMarks[line] as number) - contentStart(state, line) < MAX_HTML_LINE) return false;
  if (!/^<[a-z]/i.test(contentOf(state, line))) return false;
  return silent || takeLineAsText(state, line);
}

function takeLineAsText(state: OutlineState, line: number): true {
  const token = state.push("inline", "", 0);
  token.content = contentOf(state, line);
  state.line = line + 1;
  token.map = [line, state.line];
  return true;
}

/** A block from a line that opens with `marker` to the next line that holds it. A pair on one line is inline. */
function delimitedBlock(type: string, marker: string): Rule {
  return (state, line, endLine, silent) => {
    if (!state.src.startsWith(marker, contentStart(state, line)) || isIndentedCode(state, line)) return false;
    if (contentOf(state, line).includes(marker, marker.length)) return false;
    if (silent) return true;
    let next = line + 1;
    while (next < endLine && (state.isEmpty(next) || indentOf(state, next) >= 0)) {
      if (contentOf(state, next++).includes(marker)) break;
    }
    state.push(type, "", 0).map = [line, next];
    state.line = next;
    return true;
  };
}

function contentStart(state: StateBlock, line: number): number {
  return (state.bMarks[line] as number) + (state.tShift[line] as number);
}

function contentOf(state: StateBlock, line: number): string {
  return state.src.slice(contentStart(state, line), state.eMarks[line]);
}

function indentOf(state: StateBlock, line: number): number {
  return (state.sCount[line] as number) - state.blkIndent;
}

function isIndentedCode(state: StateBlock, line: number): boolean {
  return indentOf(state, line) >= 4;
}

function matchAt(sticky: RegExp, state: StateBlock, line: number): RegExpExecArray | null {
  sticky.lastIndex = contentStart(state, line);
  return sticky.exec(state.src);
}
