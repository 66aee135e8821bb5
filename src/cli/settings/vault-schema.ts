import { z } from "zod";
import { json, path } from "./values.js";

export const VAULT_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

const vaultList = z.array(z.object({ id: z.string().regex(VAULT_ID), name: z.string().min(1).optional(), path }));

/** The settings that name vaults. */
export const VAULT_SETTINGS = {
  OBSIDIAN_VAULT_PATH: path.optional(),
  OBSIDIAN_VAULTS: json
    .pipe(vaultList)
    .default([])
    .describe('a JSON list of vaults with a one-word id and a path, such as [{"id":"work","path":"~/Work"}]'),
};
