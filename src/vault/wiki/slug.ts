import { sha256 } from "../../base/secrets.js";
import { normalized } from "../../base/unicode.js";

const MAX_SLUG_CHARS = 80;
/** Leaves room in a file name's 255 bytes for the extension, and for what a sync tool adds to a conflicting copy. */
const MAX_SLUG_BYTES = 200;
/** A vault may be synced to Windows, which has devices by these names. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** A page's file name. Latin letters lose their accents; other scripts are kept, since their marks spell words. */
export function slugOf(title: string): string {
  const lowered = normalized(normalized(title, "NFKC").toLowerCase(), "NFD");
  const plain = lowered
    .replace(/([a-z])\p{Mn}+/gu, "$1")
    // C, C++ and C# are three pages.
    .replace(/(?<=[a-z])(?:\+\+?|#)(?![\p{L}+#])/gu, (sign) =>
      sign === "#" ? " sharp " : " plus ".repeat(sign.length),
    );
  const words = normalized(plain).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  if (!words) return `page-${sha256(title.trim()).toString("hex", 0, 4)}`;
  const letters = [...words.join("-")].slice(0, MAX_SLUG_CHARS);
  while (Buffer.byteLength(letters.join("")) > MAX_SLUG_BYTES) letters.pop();
  return letters.join("").replace(DEVICE, "$&-page");
}

/** The file name that kObsidian gives a page, which has only ASCII letters and digits. It may be empty. */
export function asciiSlugOf(title: string): string {
  const unaccented = normalized(normalized(title.toLowerCase(), "NFKC"), "NFD").replace(/\p{Mn}/gu, "");
  return (unaccented.match(/[a-z\d]+/g) ?? []).join("-").slice(0, MAX_SLUG_CHARS);
}
