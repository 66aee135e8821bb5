import { frontmatterOf } from "./properties.js";

/** Any other label may belong to a plugin that renders the block as Markdown, as Admonition does. */
const PLAIN_LANGUAGES = new Set(
  `text txt plain plaintext md markdown html xml svg css scss js javascript jsx ts typescript tsx vue svelte json jsonc
  yaml yml toml ini sh bash zsh shell console powershell python py ruby rb php perl lua r go rust java kotlin swift c
  cpp c++ cs csharp sql graphql http diff dockerfile makefile nginx`.split(/\s+/),
).add("");

const FENCE_LINE = /^([ \t>*+\-.)\d]*)(`{3,}(?!.*`)|~{3,})(.*)$/s;
/** HTML that runs on past blank lines, and a label that a link definition further down might close. */
const ENDLESS = /<(?:pre|script|style|textarea|[?!])|^[ \t>*+\-.)\d]*\[[^\]]*$/i;
const CLOSED_BRACKETS = /\[\[[^[\]\\]*\]\]|\[[^[\]\\]*\]|\([^()\\"'<]*\)/g;
/** Reading view looks for these closers without regard to backticks. */
const CLOSERS = Object.entries({ "[": "]", "(": ")", "*": "*", _: "_", $: "$", "==": "==", "~~": "~~", "%%": "%%" });

type Range = [start: number, end: number];

interface Paragraph {
  /** It may be HTML or a link definition, in which neither fences nor backticks count. */
  raw: boolean;
  /** Its backticks may pair up in more than one way. */
  loose: boolean;
  /** What would cut a code span short. */
  closers: Set<string>;
}

/**
 * Marks what Reading view and Live Preview both show as code: its content and closing marks, not its opening ones.
 * They read the edges of Markdown differently from each other and from CommonMark, so only tidy code counts, and
 * none does after a line that leaves it in doubt where blocks start and end.
 */
export function findCertainCode(text: string): Uint8Array {
  const code = new Uint8Array(text.length);
  if (!/`|~~~/.test(text)) return code;
  const bodyStart = frontmatterOf(text).length;
  for (const [start, end] of codeRanges(text, bodyStart)) if (start >= bodyStart) code.fill(1, start, end);
  // Dataview takes `key:: value` from code too, and renders the value.
  for (const field of text.matchAll(/::[^\n]*/g)) code.fill(0, field.index, field.index + field[0].length);
  return code;
}

function* codeRanges(text: string, bodyStart: number): Generator<Range> {
  let paragraph = newParagraph();
  let openBlock: string | undefined;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    const line = lineFrom(text, start);
    end = start + line.length;
    if (line === "" || (!paragraph.raw && /^(?:-|#{1,6}) /.test(line))) paragraph = newParagraph();

    const [, prefix = "", fence, label = ""] = FENCE_LINE.exec(line) ?? [];
    if (fence) {
      if (paragraph.raw || openBlock || start < bodyStart) return;
      const close = tidyFenceEnd(text, end + 1, prefix, fence);
      if (close === undefined) return;
      // Further in, it may be the continuation of a paragraph.
      const isFence = /^(?:> ?){0,9}(?: {0,3}|[-*+] |1\. )$/.test(prefix);
      if (isFence && PLAIN_LANGUAGES.has(label.trim().toLowerCase())) yield [end, close];
      else if (!isFence && /%%|\$\$|<[?!]/.test(text.slice(end, close))) return;
      paragraph = { ...newParagraph(), raw: !isFence };
      end = close;
      continue;
    }

    paragraph.raw ||= /^[ \t>*+\-.)\d]*(?:<|\[[^\]]*\]:)/.test(line);
    const prose = paragraph.raw || openBlock ? line : yield* codeSpans(line, start, paragraph);
    if (ENDLESS.test(prose) && ENDLESS.test(prose.replace(/<!--[^<>]*-->/g, ""))) return;
    for (const marker of ["%%", "$$"]) {
      if (!prose.includes(marker)) continue;
      const count = prose.split(marker).length - 1;
      if (openBlock === marker && count === 1 && line.endsWith(marker)) openBlock = undefined;
      else if (!openBlock && !paragraph.raw && count === 1 && line.startsWith(marker)) openBlock = marker;
      else if (openBlock || count % 2 === 1) return;
    }
  }
}

/** Pipes split the cells of a table before backticks are read. */
function newParagraph(): Paragraph {
  return { raw: false, loose: false, closers: new Set(["|", "::"]) };
}

function lineFrom(text: string, start: number): string {
  const end = text.indexOf("\n", start);
  return text.slice(start, end < 0 ? text.length : end);
}

/** The end of the closing line, if each line keeps the opener's margin and no earlier one might close the block. */
function tidyFenceEnd(text: string, from: number, prefix: string, fence: string): number | undefined {
  const margin = prefix.replace(/[^\t>]/g, " ");
  const isIndented = /(?:^| ) $/.test(margin);
  const emptyLine = margin.trimEnd();
  for (let start = from; start < text.length; ) {
    const line = lineFrom(text, start);
    if (line !== emptyLine && !line.startsWith(margin)) return undefined;
    // Reading view may find a list's next item before it finds the fence.
    if (isIndented && /^ *(?:[-*+]|\d+[.)])(?:\s|$)/.test(line.slice(margin.length))) return undefined;
    if (line.includes(fence)) return line === margin + fence ? start + line.length : undefined;
    start += line.length + 1;
  }
  return text.length;
}

/** Yields the line's certain code spans, and returns the rest of it. */
function* codeSpans(line: string, lineStart: number, paragraph: Paragraph): Generator<Range, string> {
  let prose = "";
  let from = 0;
  const runs = /`+/g;
  while (!paragraph.loose) {
    const opener = runs.exec(line);
    const gap = line.slice(from, opener?.index);
    noteOpeners(gap, paragraph);
    if (!opener) break;
    let closer = runs.exec(line);
    while (closer && closer[0] !== opener[0]) closer = runs.exec(line);
    const content = line.slice(opener.index, closer?.index);
    // A backslash or a bare address would take the backtick for itself.
    const isTaken = /\\$|:.|@|www\./i.test(gap.slice(gap.lastIndexOf(" ") + 1));
    paragraph.loose ||= !closer || isTaken || [...paragraph.closers].some((mark) => content.includes(mark));
    if (paragraph.loose) break;
    from = runs.lastIndex;
    prose += `${gap}x`;
    yield [lineStart + opener.index + opener[0].length, lineStart + from];
  }
  return prose + line.slice(from);
}

function noteOpeners(gap: string, paragraph: Paragraph): void {
  if (/<[a-z/!?]/i.test(gap)) paragraph.loose = true;
  const rest = gap.replace(CLOSED_BRACKETS, (pair) => pair.slice(1, -1).replace(/^\[|\]$/g, ""));
  for (const [opener, closer] of CLOSERS) if (rest.includes(opener)) paragraph.closers.add(closer);
}
