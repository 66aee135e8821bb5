import type { Limits } from "../base/limits.js";
import { isSameVault, liesIn, parseFolderRule } from "../vault/rules/folder-rules.js";

const ALLOW_LISTS = ["vaults", "read", "write"] as const;

/** Whether one of `rules` takes in all of `rule`. A vault's id compares as a folder at the top would. */
function covers(rules: string[], rule: string): boolean {
  try {
    const inner = parseFolderRule(rule);
    return rules
      .map(parseFolderRule)
      .some(({ vault, folder }) => (!vault || isSameVault(vault, inner.vault ?? "")) && liesIn([folder], inner.folder));
  } catch {
    // A damaged rule must not keep the owner from seeing the grant.
    return false;
  }
}

function allowsNoMore(inner: string[] | undefined, outer: string[] | undefined): boolean {
  return !outer || (inner?.every((rule) => covers(outer, rule)) ?? false);
}

export function isWithin(inner: Limits, outer: Limits): boolean {
  if (inner.vaults?.length === 0) return true;
  const hidesAsMuch = (outer.hidden ?? []).every((rule) => covers(inner.hidden ?? [], rule));
  return hidesAsMuch && ALLOW_LISTS.every((key) => allowsNoMore(inner[key], outer[key]));
}

/** What both lists allow. With nothing in common `own` stays, as that connection is evidently for something else. */
function sharedPart(wanted: string[] | undefined, own: string[] | undefined): string[] | undefined {
  if (allowsNoMore(own, wanted)) return own;
  if (!own || !wanted?.length) return wanted;
  const shared = [...wanted.filter((rule) => covers(own, rule)), ...own.filter((rule) => covers(wanted, rule))];
  return shared.length > 0 ? [...new Set(shared)] : own;
}

/** `own`, less what `wanted` takes away. */
export function narrowedBy(wanted: Limits, own: Limits): Limits {
  const narrowed = { ...own };
  for (const key of ALLOW_LISTS) narrowed[key] = sharedPart(wanted[key], own[key]);
  if (wanted.hidden) narrowed.hidden = [...new Set([...(own.hidden ?? []), ...wanted.hidden])];
  return narrowed;
}

export function isSame(a: Limits, b: Limits): boolean {
  return ([...ALLOW_LISTS, "hidden"] as const).every((key) => JSON.stringify(a[key]) === JSON.stringify(b[key]));
}
