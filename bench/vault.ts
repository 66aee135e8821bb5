import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A seeded generator of numbers from 0 up to 1, so that every run asks the same questions. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Made-up notes whose word frequencies follow Zipf's law, a third of them with tasks. */
export function generateVault(root: string, notes: number): void {
  const random = seeded(1);
  const word = () =>
    [...Math.floor(50_000 ** random()).toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");
  const words = (count: number) => Array.from({ length: count }, word).join(" ");
  for (let n = 0; n < notes; n++) {
    const folder = join(root, `Area ${n % 12}`, `Topic ${n % 97}`);
    const due = `2027-0${1 + (n % 9)}-1${n % 10}`;
    const tasks = n % 3 ? "" : `\n## Tasks\n\n- [ ] ${words(5)} 📅 ${due}\n- [x] ${words(4)}\n`;
    const body = `${words(40)}.\n\n## ${words(3)}\n\n${words(Math.floor(400 * random() ** 2))} [[${words(2)}]].\n`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${words(2)} ${n}.md`), `---\ntags: [${word()}]\ncreated: ${due}\n---\n${body}${tasks}`);
  }
}

const SYLLABLES = "ba ke di lo mu na pe ri so tu va we xi yo zu bra cle dri flo gru".split(" ");

export function listNotes(root: string): string[] {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => path.endsWith(".md") && !/(^|[/\\])\./.test(path)).sort();
}

/** Runs of one to six words from the notes themselves, so common words are as common as in real questions. */
export function sampleQueries(root: string, notes: string[], count: number): string[] {
  const random = seeded(7);
  const pick = (length: number) => Math.floor(random() * length);
  return Array.from({ length: count }, (_, n) => {
    const path = notes[pick(notes.length)] as string;
    const words = `${path} ${readFileSync(join(root, path), "utf8")}`.match(/\p{L}{2,}/gu) ?? [];
    const start = pick(words.length);
    return words.slice(start, start + 1 + (n % 6)).join(" ");
  });
}
