import { expect } from "vitest";
import { type Checks, data, edits, entries, hits, holding, items, itemsAt, pages, tasks, writes } from "./checks.js";
import { KOBSIDIAN as AS } from "./kobsidian.js";
import { FILES, PRUNE, TODAY, WATER } from "./vault.js";

/** The tools of obsidian-mcp-server-enhanced 2.1.0 with their operations, and its POST actions. */
export const ENHANCED_OFFERS = `
  read_file markdown json includeStat; list_files; delete_file; update_file append prepend overwrite;
  search_replace useRegex caseSensitive wholeWord flexibleWhitespace; global_search useRegex caseSensitive page;
  manage_frontmatter get set delete; manage_tags add remove list; dataview_query table list raw;
  task_query deferred scheduled; tasks_query_builder; create_task status project insertAt indentLevel listStyle;
  update_task toggle-status set-status update-text set-priority set-due-date set-scheduled-date set-start-date
    add-tags remove-tags set-project set-recurrence complete-task move-task lineNumber;
  periodic_notes get create append update list_periods exists;
  block_reference list_headings get_heading_content insert_under_heading append_to_heading prepend_to_heading
    get_block_content create_block_reference;
  graph_analysis get_note_links get_backlinks find_orphaned_notes find_hub_notes trace_connection_path
    analyze_tag_relationships get_vault_stats;
  template_system list_templates get_template preview_template validate_template apply_template_variables
    create_from_template;
  smart_linking suggest_links_for_content find_link_opportunities analyze_linkable_concepts suggest_backlinks
    recommend_tags find_broken_links get_link_suggestions;
  searchNotes; fetchPage; updatePage; taskQuery; taskCreate; taskUpdate`;

const [HENS, COOP, RUN] = ["Yard/Hens.md", "Yard/Coop.md", "Yard/Run.md"];
const STARTED = edits("Jobs.md", "[ ] Prune", "[/] Prune");
const COMPLETED = edits("Jobs.md", PRUNE, `- [x] Prune #trees ⏫ 📅 2020-03-01 ✅ ${TODAY}\n`);
const PERIODS = { enum: ["daily", "weekly", "monthly", "quarterly", "yearly"] };
const objectWith = (part: object) => expect.objectContaining(part);

export const ENHANCED: Checks = {
  "read_file markdown": AS["notes.read content"],
  "read_file json, includeStat": [
    AS["notes.read metadata, stats"],
    data({ rows: [["[[Plan.md]]", FILES["Plan.md"].length, holding(TODAY)]] }),
  ],
  list_files: entries("Map.canvas"),
  "list_files nameRegexFilter": pages(COOP),
  delete_file: AS["notes.delete"],
  "update_file append": AS["notes.edit append"],
  "update_file prepend": writes("2030-01-31.md", "Frost.\n\nRain.\n"),
  "update_file overwrite": AS["notes.create replace, notes.edit replace"],
  search_replace: edits("Plan.md", "- Kale [cost:: 2]\n\n### Shade\n-", "* Leek [cost:: 2]\n\n### Shade\n*"),
  "search_replace useRegex, caseSensitive": edits("Plan.md", "Kale", "Red Kale"),
  "search_replace wholeWord": edits("Plan.md", "the bed", "the plot"),
  "search_replace flexibleWhitespace": edits("Plan.md", "Dig the", "Hoe a"),
  global_search: hits(COOP),
  "global_search useRegex, caseSensitive": hits("Plan.md"),
  "global_search pageSize, page": [hits(HENS), hits("Plan.md")],
  "manage_frontmatter get, manage_tags list": data({
    properties: [{ key: "status", value: "draft" }, { key: "tags" }],
    tags: [{ tag: "garden" }, { tag: "spring" }],
  }),
  "manage_frontmatter set": edits("Plan.md", "draft", "final"),
  "manage_frontmatter delete": edits("Plan.md", "status: draft\n", ""),
  "manage_tags add": AS["tags.modify add, merge"],
  "manage_tags remove": AS["tags.modify remove"],
  "dataview_query list, raw": AS["dataview.query"],
  "dataview_query table": data({ table: `| File | eggs |\n| --- | --- |\n| [[${HENS}]] | 4 |` }),

  task_query: data({ table: holding("| Prune #trees | incomplete | high | 2020-03-01 |"), total: 1 }),
  "task_query deferred, scheduled": tasks("Paint"),
  tasks_query_builder: data({ query: "```tasks\nnot done\ndue this week\ngroup by tags\nsort by due\n```" }),
  create_task: edits("Jobs.md", WATER, `${WATER}- [ ] Mow ⏫ 🛫 2030-05-01\n`),
  "create_task status, project": writes(`${TODAY}.md`, "- [/] Mow #project/lawn\n"),
  "create_task insertAt": edits("Jobs.md", PRUNE, `- [ ] Mow\n${PRUNE}`),
  "create_task indentLevel, listStyle": edits("Jobs.md", WATER, `${WATER}  1. [ ] Mow\n`),
  "update_task lineNumber, searchInSection": [
    data({ tasks: [{ lineNumber: 2, heading: "Soon" }, { lineNumber: 3 }, { lineNumber: 7, heading: "Later" }] }),
    STARTED,
  ],
  "update_task complete-task, toggle-status": COMPLETED,
  "update_task set-status": STARTED,
  "update_task deferred, scheduled": edits("Jobs.md", "[ ] Prune", "[>] Prune"),
  "update_task update-text": edits("Jobs.md", "Prune", "Lop"),
  "update_task set-priority": edits("Jobs.md", "⏫", "⏬"),
  "update_task set-due-date": edits("Jobs.md", "2020-03-01", "2030-05-01"),
  "update_task set-scheduled-date": edits("Jobs.md", "⏫", "⏫ ⏳ 2020-02-01"),
  "update_task set-start-date": edits("Jobs.md", "⏫", "⏫ 🛫 2020-02-01"),
  "update_task add-tags, set-project": edits("Jobs.md", "#trees", "#trees #project/orchard"),
  "update_task remove-tags": edits("Jobs.md", " #trees", ""),
  "update_task set-recurrence": edits("Jobs.md", "⏫", "⏫ 🔁 every year"),
  "update_task move-task": writes("Jobs.md", FILES["Jobs.md"].replace(PRUNE, "") + PRUNE),

  "periodic_notes get": { text: "Rain.\n" },
  "periodic_notes create": writes("2030-01.md", ""),
  "periodic_notes template": writes("2030.md", "To 2030 by train.\n"),
  "periodic_notes append": writes("2030-Q1.md", "Frost.\n"),
  "periodic_notes update": [{ text: "Rain.\n" }, writes("2030-01-31.md", "Sun.")],
  "periodic_notes exists": { error: { code: "not_found" } },
  "periodic_notes list_periods": {
    tools: expect.arrayContaining([
      objectWith({
        name: "create_daily_note",
        inputSchema: objectWith({ properties: objectWith({ period: objectWith(PERIODS) }) }),
      }),
    ]),
  },
  "block_reference list_headings": { text: "# Plan (line 5)\n## Beds (line 11)\n### Shade (line 14)\n" },
  "block_reference get_heading_content": { text: "## Beds\n- Kale [cost:: 2]\n\n### Shade\n- Mint\n" },
  "block_reference append_to_heading, insert_under_heading": edits("Plan.md", "2]\n", "2]\n- Leek\n"),
  "block_reference prepend_to_heading": AS["notes.edit after-heading"],
  "block_reference get_block_content": { text: "Dig the bed. ^dig" },
  "block_reference create_block_reference": edits("Plan.md", "2]\n", "2] ^kale\n"),
  "template_system list_templates": AS["templates.list"],
  "template_system get_template": { text: FILES["Templates/Trip.md"] },
  "template_system preview_template, apply_template_variables": AS["templates.use render"],
  "template_system validate_template": data({ unfilled: ["by"] }),
  "template_system create_from_template": AS["templates.use create-note"],

  "graph_analysis get_note_links": AS["links.outgoing"],
  "graph_analysis get_backlinks": AS["links.backlinks"],
  "graph_analysis find_orphaned_notes": AS["links.orphaned"],
  "graph_analysis find_hub_notes": itemsAt(HENS),
  "graph_analysis trace_connection_path": itemsAt("Plan.md", HENS, COOP),
  "graph_analysis analyze_tag_relationships": items({ tags: ["garden", "spring"], notes: 1 }),
  "graph_analysis get_vault_stats": AS["links.health, stats.vault"],
  "smart_linking suggest_links_for_content": data({
    items: expect.arrayContaining([objectWith({ text: "Coop", link: "[[Coop]]" })]),
  }),
  "smart_linking find_link_opportunities": items({ path: HENS, text: "Hens", link: "[[Hens]]" }),
  "smart_linking analyze_linkable_concepts": items({ path: COOP, sharedWords: ["larch", "poles", "coop"] }),
  "smart_linking suggest_backlinks": items({ path: RUN, link: "[[Coop]]" }),
  "smart_linking recommend_tags": items({ tag: "trees" }),
  "smart_linking find_broken_links": AS["links.broken"],
  "smart_linking get_link_suggestions": data({ counts: { mentions: 1, "mentioned-by": 1, related: 2, tag: 1 } }),

  searchNotes: hits(HENS),
  fetchPage: AS["notes.read content"],
  updatePage: writes("Pond.md", "Dig.\n"),
  taskQuery: tasks("Sow"),
  taskCreate: AS["tasks.create"],
  taskUpdate: COMPLETED,
};
