/** Scripts written without spaces, or whose spaces do not set off particles. */
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Accents, Hebrew and Arabic vowel points, and the soft hyphen: a word is the same without them. */
const OPTIONAL_MARK = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u0640|\u00ad/gu;
/** Letters that Unicode does not take apart, and й, which it does although Russian never drops its mark. */
const PLAIN_FORMS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ς: "σ",
  й: "й",
};

/** A character's traits: one of these, its folded form in the low 16 bits, and any second letter of it in the next 8. */
export const KINDS = { SEPARATOR: 1 << 24, SPACED: 2 << 24, UNSPACED: 4 << 24 };

/** For each character of the basic plane, filled in as it is first met. */
const traits = new Int32Array(0x10000);

export function traitsOf(code: number): number {
  traits[code] ||= learn(String.fromCharCode(code));
  return traits[code] as number;
}

function learn(character: string): number {
  const lower = character.toLowerCase();
  const plain =
    PLAIN_FORMS[lower] ?? character.normalize("NFKD").toLowerCase().replace(OPTIONAL_MARK, "").normalize("NFC");
  if (plain !== "" && !/(?!\p{VS})[\p{L}\p{N}\p{M}]/u.test(character)) return KINDS.SEPARATOR;
  const folded = /^(\S?|[a-z]{2})$/.test(plain) ? plain : lower;
  const kind = UNSPACED_SCRIPT.test(character) ? KINDS.UNSPACED : KINDS.SPACED;
  return kind | folded.charCodeAt(0) | ((folded.charCodeAt(1) & 0xff) << 16);
}

/** The folded form of each ASCII letter and digit, and 0 for every other byte. */
export const ASCII_LETTERS = Uint8Array.from({ length: 0x100 }, (_, byte) => (byte < 0x80 ? traitsOf(byte) & 0xff : 0));

export function isUnspaced(word: string): boolean {
  return word !== "" && (traitsOf(word.charCodeAt(0)) & KINDS.UNSPACED) !== 0;
}
