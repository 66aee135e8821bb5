import MarkdownIt from "markdown-it";

const { unescapeAll } = new MarkdownIt().utils;

/** No file of a vault has a longer address, and decoding one is slow. */
const MAX_LOCAL_LENGTH = 10_000;
/** A backslash can spell any of these in CSS. */
export const LOADING_CSS = /url\s*\((?!["']?#)|image-set|@import|\\/i;

/** Resolves entities and escapes. Browsers, unlike Markdown, take numbers with no semicolon or for control codes. */
export function decode(text: string): string {
  const numbered = text.replace(/&#(?:x([\da-f]+)|(\d+));?/gi, (_, hex, decimal) =>
    String.fromCodePoint(Math.min(hex ? Number.parseInt(hex, 16) : Number(decimal), 0xfffd)),
  );
  return unescapeAll(numbered);
}

/** As written and as decoded, less what URL parsers skip and the marks of a quote or an angled destination. */
function readings(address: string): string[] {
  return [address, decode(address)].map((reading) => reading.replace(/[\s\p{Cc}<>]+/gu, ""));
}

/** Any scheme counts, and so does `\\host`: on Windows, a file's address can name a server. */
export function isRemote(address: string): boolean {
  if (/^data:image\/(?:png|jpeg|gif|webp|avif)[;,]/i.test(address)) return false;
  if (address.length > MAX_LOCAL_LENGTH) return true;
  return readings(address).some((reading) => /^(?:[a-z][a-z\d+.-]*:|[/\\]{2})/i.test(reading));
}

export function isScript(address: string): boolean {
  return readings(address).some((reading) => /^(?:javascript|vbscript):/i.test(reading));
}
