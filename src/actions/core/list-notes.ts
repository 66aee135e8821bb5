import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { parseInstant } from "../../vault/dates/ranges.js";
import { VaultError } from "../../vault/errors.js";
import { cleanPath } from "../../vault/paths.js";
import { type ActionContext, defineAction, inputOf } from "../action.js";
import { pageArguments, pageOutput, pager } from "../paging.js";

const TEMPLATES = "@templates";

export const listNotes = defineAction({
  name: "list_notes",
  title: "List notes",
  description: "List a folder's notes, attachments and folders. The root also lists the vaults.",
  scope: READ,
  idempotent: true,
  input: inputOf({
    folder: z.string().optional().describe(`Default: the root. ${TEMPLATES} lists templates`),
    recursive: z.boolean().optional(),
    nameFilter: z.string().max(200).optional().describe("Part of the name, or a * pattern"),
    extension: z.string().max(50).optional(),
    modifiedSince: z.string().optional(),
    sort: z.enum(["path", "modified"]).default("path"),
    ...pageArguments(100, 1000),
  }),
  output: z.object({
    data: z.object({
      entries: z.array(
        z.object({ path: z.string(), type: z.enum(["note", "attachment", "folder"]), modified: z.string().optional() }),
      ),
      vaults: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
      ...pageOutput,
    }),
  }),
  target: (input) => input.folder,
  async run(input, context) {
    const { nameFilter, extension, sort, limit } = input;
    const { offset, page } = pager(input);
    const folder = context.address(input.folder ?? "");
    const isTemplates = folder.toLowerCase() === TEMPLATES;
    const { entries, total, gaps } = await context.vault.listEntries(
      isTemplates ? await templatesFolder(context) : folder,
      {
        recursive: input.recursive ?? isTemplates,
        modifiedSince: input.modifiedSince ? await parseInstant(input.modifiedSince, "start") : undefined,
        nameFilter,
        extension,
        sort,
        offset,
        limit,
      },
    );
    const listed = entries.map(({ path, type, modified }) => ({
      path,
      type,
      ...(modified !== null && { modified: new Date(modified).toISOString() }),
    }));
    const { items, data } = page(listed, total, gaps);
    return { data: { entries: items, ...(cleanPath(folder) === "" && { vaults: context.vaults.list }), ...data } };
  },
});

async function templatesFolder(context: ActionContext): Promise<string> {
  const folder = await context.vault.templatesFolder();
  if (folder !== undefined) return folder;
  throw new VaultError("not_found", "This vault has no templates folder. Any note can serve as a template.");
}
