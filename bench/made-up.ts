import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const COMMONEST = "the of and to a in is for that with it on as my you how do what I about are where".split(" ");
const SYLLABLES = "ba ke di lo mu na pe ri so tu va we xi yo zu bra cle dri flo gru".split(" ");
const TASKS_PER_NOTE = 50;

/** A seeded generator of numbers from 0 up to 1, so that every run asks the same questions. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The ISO date this many days from now. */
export function day(offset: number): string {
  return new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
}

/** Word frequencies follow Zipf's law, with English at the top so that a question's common words are common. */
function words(random: () => number, count: number): string {
  return Array.from({ length: count }, () => {
    const rank = Math.floor(50_000 ** random());
    return COMMONEST[rank - 1] ?? [...rank.toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
  }).join(" ");
}

/** Two in three are open, and three in four are due within half a year of today. */
function task(random: () => number): string {
  const due = random() < 0.75 ? ` 📅 ${day(Math.floor(random() * 365) - 182)}` : "";
  return `- [${random() < 2 / 3 ? " " : "x"}] ${words(random, 6)}${due}\n`;
}

export function makeUpNotes(root: string, count: number): void {
  const random = seeded(1);
  const text = (length: number) => words(random, Math.floor(length));
  for (let n = 0; n < count; n++) {
    const folder = join(root, `Area ${n % 12}`, `Topic ${n % 97}`);
    const tasks = n % 3 ? "" : `\n## Tasks\n\n${task(random)}${task(random)}`;
    const body = `${text(40)}.\n\n## ${text(3)}\n\n${text(400 * random() ** 2)} [[${text(2)}]].\n`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${text(2)} ${n}.md`), `---\ntags: [${text(1)}]\n---\n${body}${tasks}`);
  }
}

export function makeUpTasks(folder: string, count: number): void {
  const random = seeded(2);
  for (let made = 0; made < count; made += TASKS_PER_NOTE) {
    const lines = Array.from({ length: Math.min(TASKS_PER_NOTE, count - made) }, () => task(random));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `List ${made}.md`), lines.join(""));
  }
}
