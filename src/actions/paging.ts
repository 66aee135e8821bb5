import { z } from "zod";
import { sha256 } from "../base/secrets.js";
import { VaultError } from "../vault/errors.js";
import type { Gaps } from "../vault/view.js";

/** What a result's main part may take up as JSON. The rest of the envelope then fits in 60,000 characters. */
export const CONTENT_BUDGET = 48_000;

/** Where to cut text so that the part from `start` takes at most `budget` characters as JSON, and splits none. */
export function fittingEnd(text: string, start: number, budget: number, maxChars = budget): number {
  let end = Math.min(text.length, start + Math.min(maxChars, budget));
  const size = () => JSON.stringify(text.slice(start, end)).length;
  // Escaping can make text up to six times longer.
  while ((end - start) * 6 + 2 > budget && size() > budget) end = start + Math.floor(((end - start) * budget) / size());
  const splitsCharacter = (text.codePointAt(end - 1) ?? 0) > 0xffff;
  return splitsCharacter ? end + (end - start > 1 ? -1 : 1) : end;
}

export function pageArguments(usual: number, most: number) {
  return {
    limit: z.int().min(1).max(most).default(usual),
    cursor: z.string().max(100).optional().describe("data.nextCursor of the same call"),
  };
}

export const gapsOutput = {
  partial: z.boolean().optional(),
  stale: z.boolean().optional(),
  unreadable: z.array(z.string()).optional(),
};
export const pageOutput = { total: z.number(), nextCursor: z.string().optional(), ...gapsOutput };

/** Pages through a list. A cursor is tied to the other arguments, so one from another query is refused. */
export function pager({ limit: _, cursor, ...query }: { limit: number; cursor?: string; format?: string }) {
  const seal = sha256(JSON.stringify({ ...query, format: undefined })).toString("hex", 0, 4);
  const [, position = "0", given] = /^(\d{1,9})-(\w+)$/.exec(cursor ?? "") ?? [];
  if (cursor && given !== seal) {
    throw new VaultError(
      "invalid_input",
      "That cursor is from another call. Repeat its arguments, or leave cursor out.",
    );
  }
  const offset = Number(position);

  /** Keeps as many of the items as fit in a result, and says where to go on. */
  function page<Item>(candidates: Item[], total: number, gaps: Gaps) {
    let size = 0;
    const items = candidates.filter((item, at) => {
      size += JSON.stringify(item).length + 1;
      return at === 0 || size <= CONTENT_BUDGET;
    });
    const next = offset + items.length;
    return { items, data: { total, ...(next < total && { nextCursor: `${next}-${seal}` }), ...gaps } };
  }

  return { offset, page };
}
