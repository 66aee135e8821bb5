/** A zone where it is about noon, so that the day cannot change under a test. */
export const TZ = `Etc/GMT${(new Date().getUTCHours() - 12).toLocaleString("en", { signDisplay: "always" })}`;
export const TODAY = new Date().toLocaleDateString("sv", { timeZone: TZ });

const card = (id: string, x: number) => ({ id, type: "text", text: id, x, y: 0, width: 100, height: 100 });
export const CANVAS = { nodes: [card("a", 0), card("b", 200)], edges: [{ id: "e", fromNode: "a", toNode: "b" }] };

export const PRUNE = "- [ ] Prune #trees ⏫ 📅 2020-03-01\n";
export const WATER = `- [ ] Water 🔁 every day 📅 ${TODAY}\n`;

export const FILES = {
  "Plan.md":
    "---\nstatus: draft\ntags: [garden]\n---\n# Plan\n\nAsk [[Hens]] about [[Nowhere]]. #spring\n\n" +
    "Dig the bed. ^dig\n\n## Beds\n- Kale [cost:: 2]\n\n### Shade\n- Mint\n",
  "Yard/Hens.md": "They live in the [[Coop]] and eat kale. #garden\n\neggs:: 4\n",
  "Yard/Coop.md": "Hens roost here, on larch poles.\n",
  "Yard/Run.md": "Larch poles fence it, as far as the Coop.\n",
  "Jobs.md": `## Soon\n${PRUNE}${WATER}\n## Later\n- [x] Sow ✅ 2020-01-01\n- [>] Paint\n`,
  "Chart.md": "```mermaid\ngraph TD\n```\n\n```dataview\nLIST\n```\n",
  "Deck.md": "---\nmarp: true\n---\n\n# One\n\n---\n\n# Two\n",
  "Board.md": "---\nkanban-plugin: board\n---\n\n## Next\n\n- [ ] Weed\n\n## Done\n\n- [ ] Rake\n",
  "Map.canvas": JSON.stringify(CANVAS),
  "Templates/Trip.md": "To {{title}} by {{by}}.\n",
  "Templates/Script.md": "<% tp.file.title %>\n",
  "2030-01-31.md": "Rain.\n",
  "wiki/index.md": "# Wiki Index\n\n## Sources\n\n## Concepts\n\n## Entities\n",
  "wiki/log.md": "# Wiki Log\n",
  "wiki/wiki-schema.md": "# Wiki Schema\n",
  "wiki/Concepts/moss.md":
    "---\ntype: concept\nupdated: 2020-01-01\nsummary: A small plant\n---\n# Moss\n\n## Discussion\n\nIt is soft.\n",
};

/** The one note that was last changed long ago. */
export const OLD_NOTE = { path: "Yard/Coop.md", modified: new Date("2020-06-01T12:00Z") };
