import { z } from "zod";
import { DEFAULT_TIMEOUT_MS } from "../../vault/plugin/client.js";
import { flag, json, path } from "./values.js";

export const VAULT_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.-]*$/u;

const baseUrl = z
  .url({ protocol: /^https?$/ })
  .transform((text) => new URL(text))
  .refine((url) => !url.search && !url.hash && !url.username && !url.password)
  .transform((url) => url.origin + url.pathname.replace(/\/+$/, ""));

/** The plugin's settings page shows the key after the word Bearer, which gets copied with it. */
const apiKey = z
  .string()
  .transform((text) => text.trim().replace(/^Bearer\s+/i, ""))
  .pipe(z.string().regex(/^[ -~]+$/));

const vaultList = z.array(
  z
    .object({
      id: z.string().regex(VAULT_ID),
      name: z.string().min(1).optional(),
      path: path.optional(),
      baseUrl: baseUrl.optional(),
      apiKey: apiKey.optional(),
      verifySsl: z.boolean().or(z.stringbool()).optional(),
      certPath: path.optional(),
    })
    .refine((vault) => vault.path !== undefined || vault.apiKey !== undefined),
);

/** The settings that name vaults. */
export const VAULT_SETTINGS = {
  OBSIDIAN_VAULT_PATH: path.optional(),
  OBSIDIAN_VAULTS: json
    .pipe(vaultList)
    .default([])
    .describe(
      "a JSON list of vaults, each with a one-word id and a path or an apiKey, such as " +
        '[{"id":"work","path":"~/Work"},{"id":"home","baseUrl":"https://127.0.0.1:27124","apiKey":"…"}]',
    ),
  OBSIDIAN_API_KEY: apiKey.optional().describe("the API key in the settings of the Local REST API plugin"),
  OBSIDIAN_BASE_URL: baseUrl
    .default("http://127.0.0.1:27123")
    .describe("the address of the Local REST API plugin, such as https://127.0.0.1:27124"),
  OBSIDIAN_VERIFY_SSL: flag(true),
  OBSIDIAN_CERT_PATH: path.optional(),
  OBSIDIAN_TIMEOUT_SECONDS: z.coerce
    .number()
    .min(0.1)
    .max(600)
    .default(DEFAULT_TIMEOUT_MS / 1000)
    .describe("a number of seconds, such as 10"),
};
