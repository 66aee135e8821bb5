import { AGGREGATES } from "./aggregates.js";
import { COLLECTIONS } from "./collections.js";
import { CONVERSIONS } from "./conversions.js";
import type { Builtin } from "./define.js";
import { PATTERNS } from "./patterns.js";
import { STRINGS } from "./strings.js";

export const FUNCTIONS = new Map<string, Builtin>(
  Object.entries({ ...CONVERSIONS, ...AGGREGATES, ...COLLECTIONS, ...STRINGS, ...PATTERNS }),
);
