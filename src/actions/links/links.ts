import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import { askLinks } from "../../vault/links/ask.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { pageArguments, pager } from "../paging.js";
import { direction, itemsOutput, refuseOtherArguments } from "./kinds.js";

const ARGUMENTS = {
  backlinks: ["filePath", "includeContext"],
  outgoing: ["filePath"],
  neighbours: ["filePath", "depth", "direction"],
  path: ["filePath", "to", "direction"],
  suggestions: ["filePath", "text", "only"],
  graph: ["filePath", "depth", "direction"],
} as const;

const input = inputOf({
  kind: z.enum(["backlinks", "outgoing", "neighbours", "path", "suggestions", "graph"]),
  filePath: shortText.optional().describe("A note or attachment; optional for graph"),
  includeContext: z.boolean().optional().describe("backlinks: quote the lines"),
  to: shortText.optional().describe("path: the other note"),
  depth: z.int().min(1).max(10).optional().describe("neighbours, graph; default 1"),
  direction: direction.describe("Which links to follow; default both"),
  text: z.string().max(200_000).optional().describe("suggestions: a draft, instead of filePath"),
  only: z.enum(["mentions", "mentioned-by", "related", "tag"]).optional().describe("suggestions: all of one type"),
  folder: shortText.optional().describe("Only results in this folder"),
  ...pageArguments(50, 1000),
});

export const links = defineAction({
  name: "links",
  title: "Follow links",
  description:
    "A note's backlinks; its outgoing links (missing marks a broken one); its neighbours; the shortest path to " +
    "another note; suggestions (unlinked mentions both ways, related notes, tags); or the graph of the vault, " +
    "a folder or a note's surroundings.",
  scope: READ,
  idempotent: true,
  input,
  output: z.object({ resultPath: z.string().optional(), data: itemsOutput }),
  target: ({ filePath, folder }) => filePath ?? folder,
  async run(given, context) {
    refuseOtherArguments(given, ARGUMENTS[given.kind]);
    const problem = problemWith(given);
    if (problem) throw new VaultError("invalid_input", problem);
    const { offset, page } = pager(given);
    const [filePath, to, folder] = [given.filePath, given.to, given.folder].map((id) =>
      id === undefined ? id : context.address(id),
    );
    const { path, items, total, gaps, ...more } = await askLinks(context.vault, {
      ...given,
      filePath,
      to,
      folder,
      offset,
    });
    const shown = page(items as Record<string, unknown>[], total, gaps);
    const hint = given.kind === "path" && total === 0 && { hint: "No chain of links joins the two." };
    return { ...(path && { resultPath: path }), data: { items: shown.items, ...more, ...hint, ...shown.data } };
  },
});

function problemWith({ kind, filePath, to, text, only, depth, direction }: z.output<typeof input>): string | undefined {
  if (kind === "path" && (filePath === undefined || to === undefined)) return "A path needs filePath and to.";
  if (filePath !== undefined) return text === undefined ? undefined : "Give filePath or text, not both.";
  if (kind === "graph") return (depth ?? direction) ? "depth and direction need a filePath to start from." : undefined;
  if (kind !== "suggestions") return `filePath is required for ${kind}.`;
  if (text === undefined) return "Suggestions need filePath or text.";
  return only === "mentioned-by" ? "Only a note can be mentioned. Give filePath instead of text." : undefined;
}
