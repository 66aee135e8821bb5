const LONG_RUN_OF_MARKS = /\p{M}{30}(?=\p{M})/gu;

/**
 * `String.normalize`, whose time is quadratic in a run of combining marks. No language has runs over 30, so longer ones
 * are broken with a grapheme joiner first, as in the stream-safe format of Unicode Standard Annex 15.
 */
export function normalized(text: string, form: "NFC" | "NFD" | "NFKC" = "NFC"): string {
  return /[^\0-\u02ff]/.test(text) || form !== "NFC"
    ? text.replace(LONG_RUN_OF_MARKS, "$&\u034f").normalize(form)
    : text;
}

/** For comparing texts that look the same. Pasted ones often hold no-break spaces. */
export function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, " ");
}
