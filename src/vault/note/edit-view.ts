import { normalized } from "../../base/unicode.js";

/** Line breaks, letters with their marks, and the lone characters that may have another canonical form. */
const VARIABLE =
  /\r\n?|[^\n][\p{M}\u1160-\u11ff]{1,30}|(?=[^\p{Script=Latin}\p{ASCII}]|[\u212a\u212b])\p{Changes_When_NFKC_Casefolded}/gu;

/** Text as a model writes it, in NFC and with `\n`, and the way back to the text as stored. */
export interface View {
  text: string;
  /** Undefined in the middle of something that is stored in another form. */
  storedOffset(offset: number): number | undefined;
}

/** Normalises letter by letter, to know where offsets shift. A long run of marks at once would take quadratic time. */
export function viewOf(stored: string): View {
  const starts: number[] = [];
  const ends: number[] = [];
  const shifts: number[] = [];
  let shift = 0;
  const text = stored.replace(VARIABLE, (piece, offset: number) => {
    const normal = piece.startsWith("\r") ? "\n" : normalized(piece);
    if (normal === piece) return piece;
    starts.push(offset - shift);
    ends.push(offset - shift + normal.length);
    shift += piece.length - normal.length;
    shifts.push(shift);
    return normal;
  });
  const storedOffset = (offset: number) => {
    let before = 0;
    for (let after = starts.length; before < after; ) {
      const middle = (before + after) >>> 1;
      if ((starts[middle] as number) < offset) before = middle + 1;
      else after = middle;
    }
    return offset < (ends[before - 1] ?? 0) ? undefined : offset + (shifts[before - 1] ?? 0);
  };
  return { text, storedOffset };
}
