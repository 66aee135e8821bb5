import { parseSettings, type Settings } from "./settings/schema.js";
import { readVariables, type Variables } from "./settings/sources.js";

export interface Loaded {
  settings: Settings;
  variables: Variables;
}

/** Reads the settings, and puts the process in their time zone. */
export function loadSettings(): Loaded {
  const variables = readVariables();
  const settings = parseSettings(variables);
  if (settings.TZ) process.env.TZ = settings.TZ;
  return { settings, variables };
}
