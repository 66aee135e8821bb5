import type { Finding } from "./kinds.js";
import { LINE_END, type Scan } from "./scan.js";

/** Dynamic commands (`<%+`) are sought in the rendered note, where entities and escapes have been resolved. */
const OPENER = /(?:<|&lt;?|&#0*60;?|&#x0*3c;?)(?:\\?%|&percnt;|&#0*37;?|&#x0*25;?)/gi;
const NOT_DYNAMIC = /[-_]? ?[*~]? ?[a-z=]/iy;
const CLOSER = /%>/g;
const DISGUISED_CLOSER = /(?:%|&percnt;|&#0*37;?|&#x0*25;?)(?:\\?>|&gt|&#)/gi;

/** Templater knows nothing of Markdown, so code blocks and properties hide nothing from it. */
export function* templaterCommands(scan: Scan): Generator<Finding> {
  const { text } = scan;
  let end = 0;
  let closer = -1;
  let disguisedCloser = -1;
  for (const { index, 0: opener } of text.matchAll(OPENER)) {
    const from = index + opener.length;
    const mayBeDynamic = !scan.at(NOT_DYNAMIC, from);
    if (from <= end || (opener !== "<%" && !mayBeDynamic)) continue;
    if (closer < from) closer = scan.next(CLOSER, from);
    if (disguisedCloser < from) disguisedCloser = scan.next(DISGUISED_CLOSER, from);
    // What follows an unclosed command is not run until a write closes it, and that write changes the source.
    const isUnclosed = closer === text.length && !(mayBeDynamic && disguisedCloser < text.length);
    end = isUnclosed ? scan.next(LINE_END, from) : closer + 2;
    yield { kind: "templater", offset: index, source: text.slice(index, end) };
  }
}
