import { ok } from "node:assert/strict";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Workload } from "./actions.js";
import { COLUMN, ROW, repeatWarm, timed } from "./figures.js";
import type { Run } from "./run.js";
import { settle, watchPeakMemory } from "./usage.js";
import { WORK_FOLDER } from "./vault.js";
import type { Envelope, Installation } from "./vaultgate.js";

const INBOUND_LINKS = 1000;
const SECONDS_PER_ROW = 4;
/** A first call that takes longer than this has built something, which the median does not show. */
const NOTABLE_MS = 100;

export const RENAME = `move_note with ${INBOUND_LINKS.toLocaleString("en")} inbound links`;
export const REPORTS = ["stats", "tags", "tag-pairs", "broken-links", "orphans", "hubs", "fields"];

/** `n` never repeats within a server's life, so each write has files of its own. */
function workloads({ vault, queries }: Run, tag: string): Record<string, Workload> {
  const at = (name: string) => `${WORK_FOLDER}/${name}`;
  const exists = (path: string) => existsSync(join(vault.root, path));
  const has = (path: string, text: string) => () => vault.read(path).includes(text);
  const query = (n: number) => queries[n % queries.length];
  const isPage = ({ data }: Envelope) => Array.isArray(data.items) && !data.partial;
  const hasRows = ({ data }: Envelope) => Boolean(data.rows?.length) && !data.partial;
  const folderFor = (n: number) => dirname(vault.noteFor(n)).replace(/^\.$/, "");
  function put(name: string, text: string): string {
    mkdirSync(dirname(join(vault.root, at(name))), { recursive: true });
    writeFileSync(join(vault.root, at(name)), text);
    return at(name);
  }
  const ofNote =
    (kind: string): Workload =>
    (n) => [{ kind, filePath: vault.noteFor(n) }, isPage];
  const wiki = (input: object) => ({ ...input, wikiRoot: at("wiki") });

  let popular = put("Popular 0.md", "Much linked.\n");
  for (let n = 0; n < INBOUND_LINKS; n++) put(`Linking/${n}.md`, `# ${n}\n\nSee [[Popular 0]].\n`);
  const board = put("Board.md", "---\nkanban-plugin: board\n---\n\n## To do\n\n## Done\n");
  const deck = put("Deck.md", "# Slide\n\n```mermaid\ngraph TD\n```\n\n---\n\n".repeat(30));

  return {
    "task_query by tag, counted": () => [{ groupBy: "tag", format: "summary" }, ({ data }) => data.total !== undefined],
    "links backlinks": ofNote("backlinks"),
    "links outgoing": ofNote("outgoing"),
    "links neighbours": ofNote("neighbours"),
    "links suggestions": ofNote("suggestions"),
    "links path": (n) => [{ kind: "path", filePath: vault.noteFor(n), to: vault.noteFor(n + 1) }, isPage],
    "links graph": () => [{ kind: "graph" }, isPage],
    ...Object.fromEntries(REPORTS.map((kind) => [`vault_report ${kind}`, () => [{ kind }, isPage]])),
    "dataview_query by folder": (n) => [{ query: `TABLE file.mtime FROM ${JSON.stringify(folderFor(n))}` }, hasRows],
    "dataview_query by tag": (n) => [{ query: `TABLE file.size + ${n} FROM #${tag} SORT file.name` }, hasRows],
    "dataview_query over every note": (n) => [
      { query: `TABLE file.tags, length(file.outlinks) WHERE file.size > ${n % 50} SORT file.mtime DESC` },
      hasRows,
    ],
    "fetch fields": (n) => [{ id: vault.noteFor(n), view: "fields" }, ({ text }) => Boolean(text)],
    "fetch slides": () => [{ id: deck, view: "slides" }, ({ data }) => data.slides?.length === 31],
    "fetch fences of the vault": () => [{ id: "/", view: "fences", language: "mermaid" }, ({ text }) => Boolean(text)],
    set_properties: (n) => [{ filePath: deck, set: { round: n } }, has(deck, `round: ${n}\n`)],
    edit_board: (n) => [
      { filePath: board, operations: [{ op: "add", card: `Card ${n}`, column: "To do" }] },
      has(board, `- [ ] Card ${n}\n`),
    ],
    edit_canvas(n) {
      const filePath = at(`Map ${Math.floor(n / 50)}.canvas`);
      return [
        { filePath, createIfMissing: true, operations: [{ op: "add", text: `Card ${n}` }] },
        has(filePath, `Card ${n}`),
      ];
    },
    move_note: (n) => [{ from: put(`From ${n}.md`, "A\n"), to: at(`To ${n}.md`) }, () => exists(at(`To ${n}.md`))],
    delete_note: (n) => [{ filePath: put(`Old ${n}.md`, "A\n") }, () => exists(`.trash/Old ${n}.md`)],
    wiki_init: (n) => [{ wikiRoot: at(`wikis/${n}`) }, () => exists(at(`wikis/${n}/index.md`))],
    wiki_ingest: (n) => [
      wiki({ title: `Source ${n}`, content: query(n), relatedConcepts: [`Idea ${n % 20}`] }),
      () => exists(at(`wiki/Sources/source-${n}.md`)),
    ],
    wiki_merge: (n) => [
      wiki({ title: `Idea ${n % 20}`, newSection: `Point ${n}` }),
      has(at(`wiki/Concepts/idea-${n % 20}.md`), `Point ${n}`),
    ],
    wiki_log: (n) => [wiki({ title: `Entry ${n}` }), has(at("wiki/log.md"), `Entry ${n}`)],
    wiki_reindex: () => [wiki({ rebuild: true }), has(at("wiki/index.md"), "Source ")],
    wiki_query: (n) => [wiki({ topic: `source ${query(n)}` }), ({ data }) => data.total !== undefined],
    wiki_lint: () => [wiki({}), ({ data }) => data.total !== undefined],
    [RENAME](n) {
      const [from, to] = [popular, at(`Popular ${n}.md`)];
      popular = to;
      return [{ from, to }, has(at(`Linking/${INBOUND_LINKS - 1}.md`), `[[Popular ${n}]]`)];
    },
  };
}

const LOCAL_WORKLOADS: Record<string, Workload> = {
  select_vault: () => [{ vault: "default" }, ({ vault }) => vault === "default"],
  "app_status with no app": () => [{}, ({ vault }) => vault === "default"],
};

/** The toolsets beyond `core`, on a server that has just started with the index that an earlier one left. */
export async function timeToolsets(run: Run, { column, start }: Installation): Promise<void> {
  const { figures, options, vault } = run;
  const peakMemory = watchPeakMemory();
  const server = await start({ CHATGPT_FACADE_TOOLSETS: "all" });
  let n = 0;
  try {
    const [commonest] = (await server.call("vault_report", { kind: "tags", limit: 1 })).data.items ?? [];
    const rows = workloads(run, commonest?.tag?.replace(/^#/, "") ?? "none");
    await settle(server.pid);
    for (const [row, workload] of Object.entries({ ...rows, ...(column === COLUMN.stdio && LOCAL_WORKLOADS) })) {
      const [action = ""] = row.split(" ");
      for (const [route, call] of Object.entries(server.routes)) {
        async function sample(round: number): Promise<number> {
          const [input, isRight] = workload(++n);
          const [ms, answer] = await timed(() => call(action, input));
          ok(isRight(answer), `a wrong result for ${JSON.stringify(input)}`);
          if (round === 0 && ms > NOTABLE_MS)
            figures.remarks.push(`${route}: the first ${row} took ${Math.round(ms)} ms`);
          return ms;
        }
        await figures.measure(row, route, () => repeatWarm(options.rounds, sample, SECONDS_PER_ROW));
      }
    }
  } finally {
    figures.set(ROW.toolsetMemory, column, peakMemory());
    await server.stop();
    rmSync(join(vault.root, ".trash"), { recursive: true, force: true });
  }
}
