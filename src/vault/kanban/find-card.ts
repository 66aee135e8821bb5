import { VaultError } from "../errors.js";
import { fold } from "../note/sections.js";
import { splitTaskText } from "../tasks/input.js";
import { type Board, type Card, type Column, findColumn } from "./board.js";

export interface PlacedCard {
  card: Card;
  column: Column;
}

const MOST_LISTED = 10;
const LONGEST_LISTED = 120;

const firstLine = (text: string) => text.split("\n", 1)[0] as string;
const soughtBy = (words: string) => fold(splitTaskText(fold(words)).body);

/**
 * The one card that `words` name, best by its whole text, then its first line, then any part. The archive is searched
 * last. Among several, those that `isLikely` are meant, and of identical cards in one column the first.
 */
export function findCard(board: Board, words: string, from?: string, isLikely = (_: Card) => true): PlacedCard {
  const wanted = soughtBy(words);
  if (wanted === "") throw new VaultError("invalid_input", "card is empty. Give some of the card's words.");
  const columns = from === undefined ? board.columns : [findColumn(board, from)];
  const all = columns.flatMap((column) => column.cards.map((card) => ({ card, column })));
  const tests = [
    (text: string) => fold(text) === wanted,
    (text: string) => fold(firstLine(text)) === wanted,
    (text: string) => fold(firstLine(text)).includes(wanted),
    (text: string) => fold(text).includes(wanted),
  ];
  for (const isArchive of [false, true]) {
    for (const test of tests) {
      const found = all.filter(({ card, column }) => column.isArchive === isArchive && test(card.text));
      const likely = found.filter(({ card }) => isLikely(card));
      const [first, ...rest] = likely.length > 0 ? likely : found;
      if (!first) continue;
      const isTwin = ({ card, column }: PlacedCard) =>
        column === first.column && card.text === first.card.text && card.checkbox === first.card.checkbox;
      if (rest.every(isTwin)) return first;
      const advice = "Give more of its text, or its column as from:";
      throw new VaultError("ambiguous", `${rest.length + 1} cards match. ${advice}${list([first, ...rest])}`);
    }
  }
  const others = all.length > 0 ? `The cards:${list(all)}` : "There are none.";
  throw new VaultError("not_found", `No card matches ${JSON.stringify(words.slice(0, LONGEST_LISTED))}. ${others}`);
}

/** Refuses words that name a checkbox under the card, and not the card. */
export function checkIsNoSubtask({ text }: Card, words: string): void {
  const wanted = soughtBy(words);
  const lines = text.split("\n").filter((line) => fold(line).includes(wanted));
  if (lines.length === 0 || !lines.every((line) => /^\s*[-*+] \[.\] /u.test(line))) return;
  const title = JSON.stringify(firstLine(text).slice(0, LONGEST_LISTED));
  throw new VaultError("invalid_input", `That is a subtask of the card ${title}. Name the card, or use update_task.`);
}

function list(cards: PlacedCard[]): string {
  const lines = cards
    .slice(0, MOST_LISTED)
    .map(({ card, column }) => `\n${`${column.title}: ${firstLine(card.text)}`.slice(0, LONGEST_LISTED)}`);
  const unlisted = cards.length - lines.length;
  return lines.join("") + (unlisted > 0 ? `\nand ${unlisted} more; fetch with the view board lists them.` : "");
}
