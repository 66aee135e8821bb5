import { z } from "zod";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import { type ActionContext, defineAction, inputOf, shortText } from "../action.js";
import { pageOutput, pager } from "../paging.js";
import { filePath } from "../write-result.js";

const COMMANDS_IN_PAGE = 100;

const input = inputOf({
  mode: z.enum(["open", "close", "back", "forward", "toggle-editing", "list-commands", "run-command"]),
  filePath: filePath.optional().describe("To open; it must exist"),
  newPane: z.boolean().optional(),
  query: shortText.optional().describe("Words in the commands to list"),
  cursor: z.string().max(100).optional(),
  commandId: z.string().min(1).max(500).optional().describe("From list-commands"),
});

type Input = z.output<typeof input>;

const ARGUMENTS: Partial<Record<Input["mode"], string[]>> = {
  open: ["filePath", "newPane"],
  "list-commands": ["query", "cursor"],
  "run-command": ["commandId"],
};

export const appRun = defineAction({
  name: "app_run",
  title: "Act in Obsidian",
  description:
    "In the running Obsidian app: open a note, close it, go back or forward, toggle editing, or list or run " +
    "commands. What a command changes cannot be undone with undo_write.",
  scope: DANGEROUS_WRITE,
  idempotent: false,
  input,
  output: z.object({
    resultPath: z.string().optional(),
    data: z
      .object({
        mode: z.string(),
        commands: z.array(z.object({ id: z.string(), name: z.string() })),
        dryRun: z.boolean(),
        ...pageOutput,
      })
      .partial(),
  }),
  // With the word before it, the `app` of `app:reload` is not taken for a vault's id.
  target: ({ filePath, commandId }) => filePath ?? (commandId && `command ${commandId}`),
  async run({ mode, vault: _vault, ...given }, context) {
    const stray = Object.keys(given).find((name) => !ARGUMENTS[mode]?.includes(name));
    if (stray) throw new VaultError("invalid_input", `${stray} does not apply to the mode ${mode}. Leave it out.`);
    const { deed, resultPath, data } = await prepare({ mode, ...given }, context);
    return context.write(async (draft) => {
      if (deed) draft.perform(deed);
      return { resultPath, data: { mode, ...data } };
    });
  },
});

async function prepare(
  { mode, filePath, newPane = false, query, cursor, commandId }: Input,
  { vault: { app }, address }: ActionContext,
): Promise<{ deed?: () => Promise<void>; resultPath?: string; data?: object }> {
  function required(name: string, value: string | undefined): string {
    if (value) return value;
    throw new VaultError("invalid_input", `The mode ${mode} needs ${name}.`);
  }
  switch (mode) {
    case "open": {
      const resultPath = await app.fileToOpen(address(required("filePath", filePath)));
      return { resultPath, deed: () => app.open(resultPath, newPane) };
    }
    case "list-commands": {
      const call = { query, cursor, limit: COMMANDS_IN_PAGE };
      const { offset, page } = pager(call);
      const all = await app.commands(query);
      const { items, data } = page(all.slice(offset, offset + COMMANDS_IN_PAGE), all.length, {});
      return { data: { commands: items, ...data } };
    }
    case "run-command":
      return { deed: await app.command(required("commandId", commandId)) };
    default:
      return { deed: () => app.steer(mode) };
  }
}
