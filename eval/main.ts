import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { openVaults } from "vaultgate/vault";
import { prepareVault, type Question, readQuestions } from "./vaults.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
const [source] = positionals;
if (!source) {
  console.error("Name the folder that holds the vaults: make eval VAULTS=/path. docs/search.md lists them.");
  process.exit(2);
}

const titleOf = (path: string) => basename(path, ".md").normalize("NFC");

/** The reciprocal of the place of each question's first right answer, or 0 if none is in the top ten. */
async function judge(path: string, questions: Question[]) {
  const titles = new Set(readdirSync(path, { recursive: true, encoding: "utf8" }).map(titleOf));
  const absent = questions.flatMap(({ answers }) => answers).filter((title) => !titles.has(title));
  if (absent.length > 0) throw new Error(`${basename(path)} has no notes named: ${absent.join("; ")}`);
  const vaults = await openVaults({ vaults: [{ id: "default", path }], stateDir: `${path}-state` });
  const judged = [];
  for (const question of questions) {
    const { hits } = await vaults.within().view().search(undefined, { query: question.query, offset: 0, limit: 10 });
    const found = hits.map((hit) => titleOf(hit.path));
    const place = found.findIndex((title) => question.answers.includes(title)) + 1;
    judged.push({ ...question, score: place && 1 / place });
    // The reporting half stays unseen, so that it is not tuned to.
    if (values.misses && question.half === "tune" && place !== 1) {
      console.log(`${place || "-"}\t${question.query}\t${found.slice(0, 3).join(" | ")}`);
    }
  }
  await vaults.close();
  return judged;
}

const scratch = mkdtempSync(join(tmpdir(), "vaultgate-eval-"));
try {
  const judged: Awaited<ReturnType<typeof judge>> = [];
  for (const [name, questions] of readQuestions()) {
    prepareVault(source, name, join(scratch, name));
    judged.push(...(await judge(join(scratch, name), questions)));
  }
  const kinds = [...new Set(judged.map(({ kind }) => kind))].sort();
  const groups: [string, string[]][] = [
    ...kinds.map((kind): [string, string[]] => [kind, [kind]]),
    ["All English", kinds.filter((kind) => kind.startsWith("en"))],
    ["All others", kinds.filter((kind) => !kind.startsWith("en"))],
  ];
  console.log("| MRR@10 (queries) | Tuning half | Reporting half |\n| --- | --: | --: |");
  for (const [label, members] of groups) {
    const cells = ["tune", "report"].map((half) => {
      const scores = judged.filter((one) => one.half === half && members.includes(one.kind)).map(({ score }) => score);
      return `${(scores.reduce((sum, score) => sum + score, 0) / scores.length).toFixed(3)} (${scores.length})`;
    });
    console.log(`| ${label} | ${cells.join(" | ")} |`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
