import { z } from "zod";
import { VERSION } from "../../base/package.js";
import { READ } from "../../base/scopes.js";
import { PluginError } from "../../vault/errors.js";
import { defineAction, inputOf } from "../action.js";

const NOT_SET_UP =
  "No API key is set for this vault. Notes work without it; @active and app_run need OBSIDIAN_API_KEY.";

export const appStatus = defineAction({
  name: "app_status",
  title: "Obsidian's status",
  description: "Whether the Obsidian app answers, the note open in it (@active), versions, and the vaults.",
  scope: READ,
  idempotent: true,
  input: inputOf({}),
  output: z.object({
    data: z.object({
      answering: z.boolean(),
      problem: z.string().optional(),
      activeNote: z.string().optional(),
      versions: z.object({
        vaultgate: z.string(),
        node: z.string(),
        plugin: z.string().optional(),
        obsidian: z.string().optional(),
      }),
      vaults: z.array(z.object({ id: z.string(), name: z.string() })),
    }),
  }),
  target: () => undefined,
  async run(_input, { vault, vaults, noteId }) {
    const ours = { vaultgate: VERSION, node: process.versions.node };
    const silent = (problem: string) => ({ data: { answering: false, problem, versions: ours, vaults: vaults.list } });
    if (!vault.app.isConfigured) return silent(NOT_SET_UP);
    try {
      const { activePath, ...theirs } = await vault.app.status();
      const activeNote = activePath && noteId(activePath);
      return { data: { answering: true, activeNote, versions: { ...ours, ...theirs }, vaults: vaults.list } };
    } catch (error) {
      if (error instanceof PluginError) return silent(error.message);
      throw error;
    }
  },
});
