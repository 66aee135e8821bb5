import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { pageArguments, pager } from "../paging.js";
import { direction, itemsOutput, refuseOtherArguments } from "./kinds.js";

const ARGUMENTS = {
  stats: [],
  tags: ["tag", "sort"],
  "tag-pairs": ["tag", "sort"],
  "broken-links": [],
  orphans: ["direction"],
  hubs: ["direction", "minLinks"],
  fields: ["key", "value", "sort"],
} as const;

export const vaultReport = defineAction({
  name: "vault_report",
  title: "Report on the vault",
  description:
    "Survey the vault, a folder or one note: stats (totals), tags, tag-pairs (used together), broken-links, " +
    "orphans (no links), hubs (most links), fields (properties and inline fields).",
  scope: READ,
  idempotent: true,
  input: inputOf({
    kind: z.enum(["stats", "tags", "tag-pairs", "broken-links", "orphans", "hubs", "fields"]),
    folder: shortText.optional().describe("Only this folder or note"),
    tag: shortText.optional().describe("tags: list its notes; tag-pairs: its partners"),
    key: shortText.optional().describe("fields: list its values"),
    value: shortText.optional().describe("With key: list the notes that have it"),
    direction: direction.describe("orphans, hubs: which links count; default both"),
    minLinks: z.int().min(1).optional().describe("hubs"),
    sort: z.enum(["count", "name"]).optional().describe("tags, tag-pairs, fields; default count"),
    ...pageArguments(50, 1000),
  }),
  output: z.object({ data: itemsOutput }),
  target: (input) => input.folder,
  async run(input, context) {
    refuseOtherArguments(input, ARGUMENTS[input.kind]);
    if (input.value !== undefined && input.key === undefined) {
      throw new VaultError("invalid_input", "value needs a key. To look for it anywhere, use search.");
    }
    if (input.sort && (input.value !== undefined || (input.kind === "tags" && input.tag !== undefined))) {
      throw new VaultError("invalid_input", "Leave out sort: notes are listed in order of path.");
    }
    const { offset, page } = pager(input);
    const { items, total, gaps, ...more } = await context.vault.ask(context.address(input.folder ?? ""), (call, area) =>
      call("report", area, input.kind, { ...input, offset }),
    );
    const shown = page(items as Record<string, unknown>[], total, gaps);
    return { data: { items: shown.items, ...more, ...shown.data } };
  },
});
