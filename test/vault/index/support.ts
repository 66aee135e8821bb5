import { onTestFinished } from "vitest";
import type { Area } from "../../../src/vault/area.js";
import { type IndexOptions, keepIndex } from "../../../src/vault/index/keeper.js";
import { reachRoot } from "../../../src/vault/store/locate.js";

export const EVERYTHING: Area = { hidden: [], readable: [""], within: "" };

export function keeperOf(root: string, options: Partial<IndexOptions> = {}) {
  const log = { info() {}, warn() {}, error() {} };
  const defaults = { cacheFolder: undefined, reconcileEveryMs: 600_000, followWrites: () => () => [], log };
  const keeper = keepIndex({ reach: () => reachRoot(root), ...defaults, ...options });
  onTestFinished(keeper.close);
  return keeper;
}
