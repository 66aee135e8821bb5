import { VERSION } from "../../../src/base/package.js";
import {
  appends,
  type Check,
  type Checks,
  data,
  edits,
  entries,
  hits,
  holding,
  items,
  itemsAt,
  moved,
  pages,
  tasks,
  writes,
} from "./checks.js";
import { CANVAS, FILES, PRUNE, TODAY } from "./vault.js";

/** The tools of kObsidian 0.3.4 with their modes, and its resources and prompts. */
export const KOBSIDIAN_OFFERS = `
  vault.list; vault.current; vault.select; vault.reset; system.version; stats.vault;
  notes.read content metadata stats; notes.create note folder replace skip; notes.frontmatter merge replace;
  notes.edit replace append prepend after-heading after-block; notes.delete; notes.move note folder;
  notes.list notes folders both since until created; notes.search;
  tags.modify add remove replace merge; tags.search; tags.analyze; tags.list;
  links.backlinks; links.outgoing; links.broken; links.graph; links.orphaned; links.hubs; links.health;
  links.connections; tasks.search; tasks.create; tasks.toggle; tasks.updateMetadata; tasks.stats;
  dataview.query; dataview.listByTag; dataview.listByFolder; dataview.table; dataview.index;
  dataview.fields.read extract search; dataview.fields.write add remove; blocks.list; blocks.read; blocks.update;
  marp.read deck slides slide; marp.update slide frontmatter; kanban.parse; kanban.stats; kanban.card add move toggle;
  canvas.create; canvas.parse; canvas.connections; canvas.edit add-node add-edge remove-node;
  templates.list; templates.use render create-note templater insert-active;
  workspace.activeFile; workspace.openFile; workspace.closeActiveFile; workspace.navigate; workspace.toggleEditMode;
  commands.list; commands.execute;
  wiki.init; wiki.ingest; wiki.logAppend; wiki.indexRebuild; wiki.query; wiki.lint; wiki.summaryMerge;
  kobsidian://wiki/index; kobsidian://wiki/log; kobsidian://wiki/schema; kobsidian://wiki/page/{+path};
  ingest-source; answer-from-wiki; health-check-wiki; pick-vault`;

const HENS = "Yard/Hens.md";
const MOSS = "wiki/Concepts/moss.md";
const PLAN_TEXT = { text: FILES["Plan.md"] };
const EGGS = data({ fields: [{ key: "eggs", value: "4", syntax: "full-line", lineNumber: 3 }] });
const EMPTY_CANVAS = '{\n\t"nodes":[],\n\t"edges":[]\n}';

const ran = (command: string): Check => ({ ran: [command] });
const resource = (path: keyof typeof FILES): Check => ({ contents: [{ text: FILES[path] }] });
const prompt = (text: string): Check => ({ messages: [{ content: { text: holding(text) } }] });
const canvas = (text: string) => writes("Map.canvas", holding(text));

export const KOBSIDIAN = {
  "vault.list": data({ vaults: [{ id: "default" }, { id: "work" }] }),
  "vault.current": data({ selected: "default", default: "default" }),
  "vault.select": data({ selected: "work" }),
  "vault.reset": [data({ selected: "work" }), data({ selected: "default" })],
  "system.version": data({ versions: { vaultgate: VERSION, node: process.versions.node } }),
  "notes.read content": PLAN_TEXT,
  "notes.read metadata, stats": data({
    properties: [
      { key: "status", value: "draft" },
      { key: "tags", value: ["garden"] },
    ],
    counts: { words: 16, headings: 3, links: 2, checkboxes: 0 },
  }),
  "notes.create note": writes("Pond.md", "Dig."),
  "notes.create folder": [{ resultPath: "Shed/" }, data({ entries: [{ path: "Shed", type: "folder" }] })],
  "notes.create skip": { error: { code: "conflict" } },
  "notes.create replace, notes.edit replace": [PLAN_TEXT, writes("Plan.md", "Dig.")],
  "notes.edit append": appends("Plan.md", "- Leek\n"),
  "notes.edit prepend": edits("Plan.md", "# Plan", "Dig.\n\n# Plan"),
  "notes.edit after-heading": edits("Plan.md", "- Kale", "- Leek\n- Kale"),
  "notes.edit after-block": edits("Plan.md", "^dig\n", "^dig\n\nDeep.\n"),
  "notes.frontmatter merge": edits("Plan.md", "status: draft\ntags: [garden]", "tags: [garden]\nyear: 2030"),
  "notes.frontmatter replace": edits("Plan.md", "status: draft\ntags: [garden]", "year: 2030"),
  "notes.delete": { files: moved("Plan.md", ".trash/Plan.md") },
  "notes.move note": { files: { ...moved(HENS, "Yard/Ducks.md"), ...edits("Plan.md", "Hens", "Ducks").files } },
  "notes.move folder": {
    files: {
      ...moved(HENS, "Farm/Hens.md"),
      ...moved("Yard/Coop.md", "Farm/Coop.md"),
      ...moved("Yard/Run.md", "Farm/Run.md"),
    },
  },
  "notes.list notes": entries("Yard/Coop.md", HENS, "Yard/Run.md"),
  "notes.list folders, both": data({ entries: ["folder", "note", "note", "note"].map((type) => ({ type })) }),
  "notes.list since": entries(HENS, "Yard/Run.md"),
  "notes.list until": pages("Yard/Coop.md"),
  "notes.list created": pages("Plan.md", HENS),
  "notes.search": hits(HENS),

  "tags.modify add, merge": edits("Plan.md", "[garden]", "[garden, soon]"),
  "tags.modify remove": edits("Plan.md", " #spring", ""),
  "tags.modify replace": edits("Plan.md", "[garden]", "[soon]"),
  "tags.search": itemsAt("Plan.md", HENS),
  "tags.analyze": data({
    tags: [
      { tag: "garden", inText: false },
      { tag: "spring", inText: true },
    ],
  }),
  "tags.list": items({ tag: "garden", notes: 2 }, { tag: "spring", notes: 1 }, { tag: "trees", notes: 1 }),
  "links.backlinks": items({ path: "Plan.md", context: ["Ask [[Hens]] about [[Nowhere]]. #spring"] }),
  "links.outgoing": items({ path: HENS }, { target: "Nowhere", missing: "file" }),
  "links.broken": items({ path: "Plan.md", target: "Nowhere", line: 7 }),
  "links.graph": items({ linksTo: [] }, { path: HENS, linksTo: ["Yard/Coop.md"] }, { linksTo: [] }),
  "links.orphaned": itemsAt("Yard/Run.md"),
  "links.hubs": items({ path: HENS, outgoing: 1 }),
  "links.health, stats.vault": items({ notes: 15, canvases: 1, links: 3, brokenLinks: 1, orphans: 12, tags: 3 }),
  "links.connections": items({ path: HENS, distance: 1 }, { path: "Yard/Coop.md", distance: 2 }),
  "tasks.search": tasks("Prune #trees"),
  "tasks.search dueAfter, dueBefore": tasks("Prune #trees"),
  "tasks.search dueWithinDays": tasks("Water"),
  "tasks.search hasRecurrence": tasks("Water"),
  "tasks.create": appends("Jobs.md", "- [ ] Mow 🔁 every week 📅 2030-05-01\n"),
  "tasks.create createdDate, doneDate": appends("Jobs.md", "- [x] Mow ➕ 2020-01-01 ✅ 2020-01-02\n"),
  "tasks.toggle": [
    tasks("Prune #trees"),
    edits("Jobs.md", PRUNE, "- [x] Prune #trees ⏫ 📅 2020-03-01 ✅ 2020-03-02\n"),
  ],
  "tasks.updateMetadata": edits("Jobs.md", PRUNE, "- [ ] Prune #trees 🔽\n"),
  "tasks.stats": data({ summary: { byStatus: { completed: 1, incomplete: 3 }, byPriority: { high: 1 }, overdue: 1 } }),

  "dataview.query": data({ headers: ["File", "eggs"], rows: [[`[[${HENS}]]`, 4]] }),
  "dataview.listByTag": pages(HENS),
  "dataview.listByFolder": pages(HENS),
  "dataview.table": data({
    rows: [
      [`[[${HENS}]]`, null, 4],
      ["[[Plan.md]]", "draft", null],
    ],
  }),
  "dataview.index": [EGGS, data({ fences: [{ fence: 2, code: "LIST\n" }] })],
  "dataview.fields.read extract": EGGS,
  "dataview.fields.read search": itemsAt(HENS),
  "dataview.fields.read valueType": pages(HENS),
  "dataview.fields.read scope": data({ rows: [["[[Plan.md]]", 2]] }),
  "dataview.fields.write add": appends(HENS, "age:: 2\n"),
  "dataview.fields.write syntaxType": edits("Yard/Run.md", "Coop.", "Coop. (age:: 2)"),
  "dataview.fields.write remove": edits(HENS, "eggs:: 4\n", ""),
  "blocks.list": data({ fences: [{ filePath: "Chart.md", fence: 1, code: "graph TD\n" }] }),
  "blocks.read": { text: "graph TD\n" },
  "blocks.update": edits("Chart.md", "graph TD", "pie"),
  "marp.read deck, slides": data({ slides: [{ text: "# One" }, { text: "# Two" }] }),
  "marp.read slide": { text: "# Two" },
  "marp.update slide": edits("Deck.md", "Two", "End"),
  "marp.update frontmatter": edits("Deck.md", "marp: true", "marp: true\ntheme: gaia"),
  "kanban.parse, kanban.stats": data({
    columns: ["Next", "Done"].map((column) => ({ column, cards: 1, completed: 0 })),
    cards: [{ text: "Weed" }, { text: "Rake" }],
  }),
  "kanban.card add": edits("Board.md", "Weed\n", "Weed\n- [ ] Hoe @{2030-05-01}\n"),
  "kanban.card move": edits("Board.md", "- [ ] Weed\n\n## Done\n\n", "\n## Done\n\n- [ ] Weed\n"),
  "kanban.card toggle": edits("Board.md", "[ ] Weed", "[x] Weed"),
  "canvas.create": writes("Sketch.canvas", EMPTY_CANVAS),
  "canvas.create overwrite": [{ files: moved("Map.canvas", ".trash/Map.canvas") }, writes("Map.canvas", EMPTY_CANVAS)],
  "canvas.parse": data(CANVAS),
  "canvas.connections": data({ nodes: [{ id: "b" }, { id: "a" }], edges: CANVAS.edges }),
  "canvas.edit add-node": canvas('"type":"file","file":"Plan.md","x":0,"y":500'),
  "canvas.edit add-edge": canvas('"fromNode":"b","fromSide":"left","toNode":"a","toSide":"right","label":"back"'),
  "canvas.edit remove-node": writes("Map.canvas", JSON.stringify({ nodes: CANVAS.nodes.slice(0, 1), edges: [] })),

  "templates.list": entries("Templates/Script.md", "Templates/Trip.md"),
  "templates.use render": data({ diff: holding("+To Rome by train.\n") }),
  "templates.use create-note": writes("Rome.md", "To Rome by train.\n"),
  "templates.use templater": [
    { ...writes("Rome.md", FILES["Templates/Script.md"]), ...data({ notice: holding("not run") }) },
    { opened: [{ path: "Rome.md" }] },
  ],
  "templates.use insert-active": appends("Plan.md", `\n${FILES["Templates/Script.md"]}`),
  "Having Templater run the code": ran("templater-obsidian:replace-in-file-templater"),
  "workspace.activeFile": [data({ activeNote: "Plan.md" }), PLAN_TEXT],
  "workspace.openFile": { opened: [{ path: "Jobs.md", newPane: true }] },
  "workspace.closeActiveFile": ran("workspace:close"),
  "workspace.navigate": [ran("app:go-back"), ran("app:go-forward")],
  "workspace.toggleEditMode": ran("markdown:toggle-preview"),
  "commands.list": data({ commands: [{ id: "editor:toggle-bold" }] }),
  "commands.execute": ran("editor:toggle-bold"),

  "wiki.init": {
    files: {
      "Lore/index.md": holding("## Sources"),
      "Lore/log.md": holding("# Wiki Log"),
      "Lore/wiki-schema.md": holding("# Wiki Schema"),
    },
  },
  "wiki.ingest": {
    data: { proposedEdits: [{ action: "wiki_merge", parameters: { targetPath: MOSS } }, { action: "wiki_reindex" }] },
    files: {
      "wiki/Sources/on-moss.md": holding("## Excerpt\n\nIt likes shade.\n"),
      "wiki/log.md": holding(`## [${TODAY}] ingest | On Moss`),
    },
  },
  "wiki.logAppend": appends("wiki/log.md", "\n## [2030-01-31] decision | Keep it\n\n- [[Plan]]\n"),
  "wiki.indexRebuild": writes("wiki/index.md", holding(`## Concepts (1)\n- [[${MOSS}|moss]] — A small plant\n`)),
  "wiki.query": data({ topPages: [{ id: MOSS, summary: "A small plant" }] }),
  "wiki.lint": data({
    stale: [{ path: MOSS }],
    orphans: [{ path: MOSS }],
    indexMismatch: { missingFromIndex: [MOSS] },
  }),
  "wiki.summaryMerge": {
    files: {
      [MOSS]: `${FILES[MOSS].replace("2020-01-01", TODAY)}\nIt likes shade.\n`,
      "wiki/log.md": holding(`## [${TODAY}] merge | moss`),
    },
  },
  "kobsidian://wiki/index": [resource("wiki/index.md"), resource("wiki/index.md")],
  "kobsidian://wiki/log": resource("wiki/log.md"),
  "kobsidian://wiki/schema": resource("wiki/wiki-schema.md"),
  "kobsidian://wiki/page/{+path}": resource(MOSS),
  "ingest-source": prompt("It likes shade."),
  "answer-from-wiki": prompt("Where does moss grow?"),
  "health-check-wiki": prompt("wiki_lint"),
  "pick-vault": prompt("select_vault"),
} satisfies Checks;
