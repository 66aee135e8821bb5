import type { WikiDefaults } from "../../vault/wiki/layout.js";

export const WIKI_SETTINGS = {};

export function wikiDefaultsOf(_settings: object): WikiDefaults {
  return {};
}
