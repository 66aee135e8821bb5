import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import { defineAction, inputOf } from "../action.js";

export const selectVault = defineAction({
  name: "select_vault",
  title: "Select a vault",
  description:
    "Make vault (an id or name) the one that later calls mean when they name none. With no argument, list the vaults.",
  scope: READ,
  idempotent: true,
  needsOneClient: true,
  input: inputOf({ reset: z.boolean().optional().describe("Back to the default") }),
  output: z.object({
    vault: z.string(),
    data: z.object({
      selected: z.string(),
      default: z.string(),
      vaults: z.array(z.object({ id: z.string(), name: z.string() })),
    }),
  }),
  target: () => undefined,
  async run({ vault, reset }, context) {
    if (vault && reset) throw new VaultError("invalid_input", "Give vault or reset, not both.");
    // A vault that is away is refused here, rather than by each later call.
    if (vault) await context.vault.withAccess(async () => {});
    const usual = context.vaults.view().id;
    const selected = reset ? usual : context.vault.id;
    if (vault || reset) context.selectVault(selected);
    return { vault: selected, data: { selected, default: usual, vaults: context.vaults.list } };
  },
});
