import type { Limits } from "../../../base/limits.js";

// These compare the rules as they are spelled. In doubt, one does not count as lying within another.

const ALLOW_LISTS = ["vaults", "read", "write"] as const;

const covers = (folders: string[], folder: string) => folders.some((each) => `${folder}/`.startsWith(`${each}/`));

function allowsNoMore(inner: string[] | undefined, outer: string[] | undefined): boolean {
  return !outer || (inner?.every((folder) => covers(outer, folder)) ?? false);
}

export function isWithin(inner: Limits, outer: Limits): boolean {
  if (inner.vaults?.length === 0) return true;
  const hidesAsMuch = (outer.hidden ?? []).every((folder) => covers(inner.hidden ?? [], folder));
  return hidesAsMuch && ALLOW_LISTS.every((key) => allowsNoMore(inner[key], outer[key]));
}

/** `own`, with each part of `wanted` that only takes away from it. */
export function narrowedBy(wanted: Limits, own: Limits): Limits {
  const narrowed = { ...own };
  for (const key of ALLOW_LISTS) if (allowsNoMore(wanted[key], own[key])) narrowed[key] = wanted[key];
  if (wanted.hidden) narrowed.hidden = [...new Set([...(own.hidden ?? []), ...wanted.hidden])];
  return narrowed;
}

export function isSame(a: Limits, b: Limits): boolean {
  return ([...ALLOW_LISTS, "hidden"] as const).every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));
}
