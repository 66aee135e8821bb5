import { z } from "zod";
import { DANGEROUS_WRITE, WRITE } from "../../base/scopes.js";
import { today } from "../../vault/dates/days.js";
import { parseDay } from "../../vault/dates/parse.js";
import type { WikiConfig } from "../../vault/wiki/config.js";
import { type Layout, loadLayout, noWiki } from "../../vault/wiki/layout.js";
import { MAX_SUMMARY_CHARS, MAX_TITLE_CHARS } from "../../vault/wiki/page.js";
import { oneLine } from "../../vault/wiki/text.js";
import { shortText } from "../action.js";
import type { ReadContext } from "../offers.js";

export const wikiRoot = shortText.optional().describe("Another wiki's folder");
export const line = z.string().max(MAX_TITLE_CHARS).overwrite(oneLine);
export const name = line.refine((text) => text !== "", "Give some text");
export const summary = z.string().max(MAX_SUMMARY_CHARS).overwrite(oneLine).optional();
/** What a model writes for a page or the log. It is parsed several times over. */
export const passage = z.string().max(100_000);

export function layoutFor(context: ReadContext, root?: string, asked: WikiConfig = {}): Promise<Layout> {
  const config = { ...asked, root: root?.trim() ? context.address(root.trim()) : undefined };
  return context.vault.withAccess((access) => loadLayout(access, context.wikiDefaults, config));
}

/** For reading: an empty answer about a wiki that is not there would mislead. */
export async function existingLayout(context: ReadContext, root?: string, asked?: WikiConfig): Promise<Layout> {
  const layout = await layoutFor(context, root, asked);
  if (await context.vault.withAccess((access) => access.hasFolder(layout.places.root))) return layout;
  throw noWiki();
}

export async function dayOf(given: string | undefined): Promise<string> {
  return given ? parseDay(given, new Date(), "past") : today();
}

/** The scopes of an action that only adds, unless one switch is on. */
export function addsUnless<Switch extends string>(replaces: Switch) {
  return {
    scope: WRITE,
    otherScope: DANGEROUS_WRITE,
    mayDestroy: true,
    basis: async (input: Partial<Record<Switch, boolean>>) =>
      ({ scope: input[replaces] ? DANGEROUS_WRITE : WRITE }) as const,
  } as const;
}
