/** These give a number, date or truth value, whatever goes in. */
const GIVE_NO_TEXT = new Set(
  `number round trunc floor ceil length date dur striptime localtime typeof contains icontains econtains containsword
  startswith endswith regextest regexmatch all any none`.split(/\s+/),
);
/** These pick among their arguments and change no text. */
const KEEP_TEXT = new Set(
  "choice default ldefault min max minby maxby filter map sort reverse unique nonnull firstvalue flat slice list array meta elink".split(
    " ",
  ),
);

const WORD = String.raw`[^\s"()[\]{},+*/%<>=!&|:]+`;
const TOKEN = new RegExp(String.raw`"[^"]*"|\[\[[^[\]"<]*\]\]|\/\/|\[\[|${WORD}|\S`, "g");
const PLAIN_DATE_FORMAT = /\bdateformat(?=\((?:[\w. -]{1,100}|\w{1,20}\([\w. -]{1,100}\)), ?"[\w ,./:-]{0,100}"\))/g;

/**
 * Dataview renders a query's results as Markdown, so one that joins or rewrites text can make an image address, or
 * DataviewJS, out of pieces that each look harmless. One that only selects values and does sums cannot.
 */
export function buildsText(written: string): boolean {
  // Escaped quotes, like comments and odd links below, would blur where strings and clauses end.
  if (written.includes('\\"')) return true;
  // A date in a plain format, and a date plus a duration, are as harmless as what they are turned into here.
  const query = written.replace(PLAIN_DATE_FORMAT, "choice").replace(/\+ ?dur\(/g, "- dur(");
  let isShown = true;
  let depth = 0;
  let noTextDepth = Number.POSITIVE_INFINITY;
  let previous = "";
  for (const { 0: token, index } of query.matchAll(TOKEN)) {
    if (token === "//" || token === "[[" || token === '"') return true;
    if (depth === 0 && /^(?:where|from)$/i.test(token) && !/as$/i.test(previous)) isShown = false;
    if (/^[^"[]/.test(token) && /flatten|group/i.test(token)) isShown = true;
    const matters = isShown && depth < noTextDepth;

    if (token === "(") {
      depth++;
      // Any value that names a function can be called. Spreadsheet formulas, in capitals, name none.
      const isCall = index > 0 && !/[\s(,[{+*/%<>=!&|:]/.test(query.charAt(index - 1)) && previous !== "-";
      if (isCall && GIVE_NO_TEXT.has(previous)) noTextDepth = Math.min(noTextDepth, depth);
      else if (isCall && matters && !KEEP_TEXT.has(previous) && !/^[A-Z]+$/.test(previous)) return true;
    } else if (token === "{") {
      depth++;
    } else if (token === ")" || token === "}") {
      if (depth-- === noTextDepth) noTextDepth = Number.POSITIVE_INFINITY;
    } else if (matters && (token === "+" || token === "*")) {
      return true;
    } else if (matters && token.startsWith('"') && /[<`]|!\[|~~~|&#|&lt|\t| {4}/.test(token)) {
      return true;
    }
    if (token !== ">") previous = token.replace(/^-(?=.)/, "");
  }
  return false;
}
