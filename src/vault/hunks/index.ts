export { hunksBetween } from "./between.js";
export type { Hunk } from "./hunk.js";
export { revertHunks } from "./revert.js";
export { hunksDiff } from "./unified.js";
