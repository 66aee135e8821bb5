import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../actions/pipeline/validate.js";
import { errorMessage } from "../../base/errors.js";
import type { Scope } from "../../base/scopes.js";
import { placeOf } from "../../vault/vaults.js";
import { publicUrlOf } from "../settings/addresses.js";
import type { Saved } from "../settings/saved.js";
import { parseSettings, type Settings } from "../settings/schema.js";
import { namesVaults, savedVariables, withSaved } from "../settings/sources.js";
import { json } from "../settings/values.js";
import { type NamedVault, requireVaults } from "../settings/vaults.js";
import type { Earlier } from "./earlier.js";

export interface Answers {
  vaults: NamedVault[];
  scopes: Scope[];
  hidden: string[];
  publicUrl: string | undefined;
}

/** The settings, other than vaults, that setup asks about. */
const askedOf = ({ scopes, hidden, publicUrl }: Answers) => ({
  CHATGPT_FACADE_SCOPES: scopes,
  VAULTGATE_HIDDEN_FOLDERS: hidden.length > 0 ? hidden : undefined,
  CHATGPT_FACADE_PUBLIC_URL: publicUrl,
});

/** The file as it is to be. Whatever setup does not ask about stays as the owner wrote it. */
export function withAnswers(earlier: Earlier, answers: Answers): Saved {
  const asked = askedOf(answers);
  const isAsked = (name: string) => namesVaults(name) || Object.hasOwn(asked, name);
  const kept = Object.entries(earlier.saved).filter(([name]) => !isAsked(name.toUpperCase()));
  const answered = Object.entries(asked).filter(([, value]) => value !== undefined);
  const vaults = answers.vaults.map((vault) => entryFor(vault, earlier));
  return { OBSIDIAN_VAULTS: vaults, ...Object.fromEntries([...answered, ...kept]) };
}

function entryFor({ id, path, plugin }: NamedVault, { variables }: Earlier): object {
  const entries = json.safeParse(variables.OBSIDIAN_VAULTS).data;
  const entry = Array.isArray(entries) ? entries.filter(isRecord).find((each) => each.id === id) : undefined;
  if (path) return { ...entry, id, path };
  const { baseUrl, apiKey, verifySsl, certPath } = plugin ?? {};
  return { ...entry, id, baseUrl, apiKey, verifySsl, certPath };
}

/** The settings that a server started here would have, or why it would not do as the owner answered. */
export function outlook({ given, file }: Earlier, saved: Saved, answers: Answers) {
  let settings: Settings;
  let served: NamedVault[];
  try {
    const variables = withSaved(given, saved);
    settings = parseSettings(variables);
    served = requireVaults(settings, variables);
    publicUrlOf(settings);
  } catch (error) {
    return { obstacle: `${errorMessage(error)} Look in the environment, .env and ${file}.` };
  }
  const overriding = [
    ...(isDeepStrictEqual(served.map(placeOf), answers.vaults.map(placeOf))
      ? []
      : Object.keys(given).filter(namesVaults)),
    ...Object.entries(askedOf(answers))
      .filter(([name, value]) => name in given && !isDeepStrictEqual(settings[name as keyof Settings], value))
      .map(([name]) => name),
  ];
  if (overriding.length === 0) return { settings };
  const sources = overriding.map((name) => `${name} in ${process.env[name]?.trim() ? "the environment" : ".env"}`);
  return { obstacle: `Your answers are overridden by ${sources.join(" and ")}. Remove that, and run setup again.` };
}

/** Settings that hold in this terminal or folder only, although they bear on what a local client may do. */
export function unsavedSettings({ given }: Earlier, saved: Saved): string[] {
  const kept = savedVariables(saved);
  const bears = (name: string) => /^(K?OBSIDIAN|VAULTGATE)_(?!STATE_DIR$|DOTENV$)/.test(name) && !namesVaults(name);
  return Object.keys(given).filter((name) => bears(name) && !(name in kept));
}
