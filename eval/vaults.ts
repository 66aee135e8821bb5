import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

export interface Question {
  half: string;
  kind: string;
  query: string;
  /** Titles of the notes that answer it. Any one will do. */
  answers: string[];
}

/** Our own notes in five languages. They are searched in the midst of an English vault. */
const LANGUAGES = { name: "languages", amid: "dataview-examples" };

export function readQuestions(): Map<string, Question[]> {
  const sets = new Map<string, Question[]>();
  for (const file of readdirSync("eval/queries")) {
    const [, ...rows] = readFileSync(join("eval/queries", file), "utf8").trim().split("\n");
    const questions = rows.map((row) => {
      const [half = "", kind = "", query = "", answers = ""] = row.split("\t");
      return { half, kind, query, answers: answers.split("|") };
    });
    sets.set(basename(file, ".tsv"), questions);
  }
  return sets;
}

/** Makes the named vault at `target`, from a folder or a .tar.gz of that name in `source`. */
export function prepareVault(source: string, name: string, target: string): void {
  const original = join(source, name === LANGUAGES.name ? LANGUAGES.amid : name);
  mkdirSync(target);
  if (existsSync(original)) cpSync(original, target, { recursive: true });
  else execFileSync("tar", ["-xzf", `${original}.tar.gz`, "-C", target]);
  if (name !== LANGUAGES.name) return;
  for (const file of readdirSync("eval/notes")) {
    const folder = join(target, basename(file, ".md"));
    mkdirSync(folder);
    for (const note of readFileSync(join("eval/notes", file), "utf8").split(/^# /m).slice(1)) {
      const titleEnd = note.indexOf("\n");
      writeFileSync(join(folder, `${note.slice(0, titleEnd)}.md`), note.slice(titleEnd).trimStart());
    }
  }
}
