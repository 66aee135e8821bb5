/** A word of the index that a query asks for, and how much it counts. */
export interface Piece {
  word: string;
  weight: number;
}

const FILLERS = new Set(
  `的 了 吗 嗎 呢 吧 啊 我 你 是 在 和 与 與 把 被 给 給 从 從 到 用 有 能 会 會 要 想 中 里 裡 时 時 个 這 这 那 一个 一個 我的 我想 我要
  如何 怎么 怎麼 怎样 怎樣 怎么办 怎么样 什么 什麼 为什么 為什麼 哪里 哪裡 在哪 哪些 可以 能否 是否 请问 請問 应该 應該 这个 這個 办
  方法 教え 何 私 ください について できます ですか ました しまい อย่างไร อะไร ที่ไหน ทำไม ได้ ไหม การ ที่ ของ และ ใน จะ ฉัน
  어떻게 어디 어디에 어디서 무엇 무엇인가요 뭐 왜 언제 수 있나요 있어요 있습니까 하나요 합니까 해야 하는 방법 싶어요 싶습니다 이렇게 제 내 좀`.split(
    /\s+/,
  ),
);
/** Particles and the endings of questions, which Korean joins to the word before. */
const KOREAN_ENDING =
  /(?<=.)(?:[하되]?(?:려면|나요|는|고|면|기|지)|[합됩]니[까다]|습니[까다]|인?가요|[해어아]요|[해어아]서|에서|에게|으로|부터|까지|[할한된될은이가을를에의와과로도만])$/;
const JAPANESE_GRAMMAR = /^\p{sc=Hiragana}{1,3}$/u;
/** One of these letters means something by itself, unlike a kana or a Thai letter. */
const IDEOGRAPH = /\p{sc=Han}/u;
const HANGUL = /^\p{sc=Hangul}/u;

const LONE_LETTER = 0.6;
const LETTER_IN_WORD = 0.25;
const PAIR_ACROSS_WORDS = 0.5;

let segmenter: Intl.Segmenter | undefined;

/**
 * The letters and pairs to look for, given a run of unspaced letters from a query. The dictionary only decides their
 * weights, so its mistakes cost little. With `keepAll`, grammar and question words count too.
 */
export function piecesOf(run: string, keepAll: boolean): Piece[] {
  if (HANGUL.test(run)) return keepAll || !FILLERS.has(run) ? piecesOfKorean(run) : [];
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  const pieces: Piece[] = [];
  let before = "";
  for (const { segment } of segmenter.segment(run)) {
    const isFiller = !keepAll && (FILLERS.has(segment) || JAPANESE_GRAMMAR.test(segment));
    if (!isFiller) {
      if (before) pieces.push({ word: before + segment.charAt(0), weight: PAIR_ACROSS_WORDS });
      pieces.push(...piecesOfWord(segment));
    }
    before = isFiller ? "" : segment.slice(-1);
  }
  return keepAll ? pieces : pieces.filter(({ word }) => !FILLERS.has(word));
}

/** What looks like a particle may be part of the word, as in 추가 or 이미지, so the pair that spans the cut counts too. */
function piecesOfKorean(word: string): Piece[] {
  const stem = word.replace(KOREAN_ENDING, "");
  if (word.length !== stem.length + 1) return piecesOfWord(stem);
  return [...piecesOfWord(stem), { word: word.slice(-2), weight: stem.length === 1 ? 1 : LETTER_IN_WORD }];
}

function piecesOfWord(word: string): Piece[] {
  if (word.length === 1) return [{ word, weight: LONE_LETTER }];
  const letters = [...word];
  const weight = 1 / Math.sqrt(letters.length - 1);
  const pairs = letters.slice(1).map((letter, at) => ({ word: letters[at] + letter, weight }));
  // A Korean verb keeps only its first syllable through all its forms.
  const telling = HANGUL.test(word) ? letters.slice(0, 1) : letters.filter((letter) => IDEOGRAPH.test(letter));
  return [...pairs, ...telling.map((letter) => ({ word: letter, weight: LETTER_IN_WORD }))];
}
