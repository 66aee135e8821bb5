import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { parseInstant } from "../../vault/dates/ranges.js";
import { VaultError } from "../../vault/errors.js";
import type { SearchRequest } from "../../vault/index/search/queries.js";
import { noteTitle } from "../../vault/paths.js";
import { MAX_QUERY_CHARS } from "../../vault/search/query.js";
import { type ActionContext, defineAction, inputOf } from "../action.js";
import { pageArguments, pageOutput, pager } from "../paging.js";

/** Each page of a search of all vaults ranks them from the top again. */
const MAX_MERGED = 1000;

export const search = defineAction({
  name: "search",
  title: "Search notes",
  description:
    "Find notes by words or a whole question; best match first, and a note need not have every word. " +
    'Read a result with fetch; pass its heading for just that section. vault "*" searches all vaults. For to-dos use task_query.',
  scope: READ,
  idempotent: true,
  spansVaults: true,
  input: inputOf({
    query: z
      .string()
      .max(MAX_QUERY_CHARS)
      .describe('Words, "exact phrase", -excluded, tag:name, path:text, [property:value]. Filters work alone too'),
    searchInPath: z.string().optional().describe("Only this folder"),
    modifiedSince: z.string().optional().describe("ISO or English date"),
    modifiedUntil: z.string().optional(),
    useRegex: z.boolean().optional().describe("query is a JavaScript regex"),
    caseSensitive: z.boolean().optional(),
    ...pageArguments(10, 100),
  }),
  output: z.object({
    results: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        url: z.string(),
        snippet: z.string(),
        heading: z.string().optional(),
      }),
    ),
    data: z.object(pageOutput),
  }),
  target: (input) => input.searchInPath,
  async run(input, context) {
    const { query, searchInPath, modifiedSince, modifiedUntil, useRegex, caseSensitive, limit } = input;
    const { offset, page } = pager(input);
    const request: SearchRequest = {
      query,
      useRegex,
      caseSensitive,
      modifiedSince: modifiedSince ? await parseInstant(modifiedSince, "start") : undefined,
      modifiedUntil: modifiedUntil ? await parseInstant(modifiedUntil, "end") : undefined,
      offset,
      limit,
    };
    const { hits, total, gaps } =
      input.vault === "*"
        ? await searchAll(context, searchInPath, request)
        : await searchOne(context, context.vault.id, searchInPath && context.address(searchInPath), request);
    const results = hits.map(({ vault, path, snippet, heading }) => ({
      id: context.noteId(path, vault),
      title: noteTitle(path),
      url: context.noteUrl(path, vault),
      snippet,
      ...(heading !== undefined && { heading }),
    }));
    const { items, data } = page(results, total, gaps);
    return { results: items, data };
  },
});

async function searchOne(context: ActionContext, vault: string, within: string | undefined, request: SearchRequest) {
  const { hits, ...rest } = await context.vaults.view(vault).search(within, request);
  return { hits: hits.map((hit) => ({ ...hit, vault })), ...rest };
}

async function searchAll(context: ActionContext, within: string | undefined, request: SearchRequest) {
  if (request.offset >= MAX_MERGED) {
    throw new VaultError(
      "too_large",
      `A search of all vaults gives its first ${MAX_MERGED} hits. Name a vault for more.`,
    );
  }
  const fromTheTop = { ...request, offset: 0, limit: request.offset + request.limit };
  const answers = await Promise.all(
    context.vaults.list.map(async ({ id }) => {
      try {
        return [{ id, ...(await searchOne(context, id, within, fromTheTop)) }];
      } catch (error) {
        if (!(error instanceof VaultError)) throw error;
        // A folder need not be in every vault.
        if (error.code === "not_found") return [];
        throw error.code === "unavailable" ? new VaultError(error.code, `Vault ${id}: ${error.message}`) : error;
      }
    }),
  ).then((lists) => lists.flat());
  if (answers.length === 0) throw new VaultError("not_found", `No vault has a folder or note at ${within}.`);
  const unreadable = answers.flatMap(({ id, gaps }) => gaps.unreadable?.map((path) => context.noteId(path, id)) ?? []);
  return {
    hits: answers
      .flatMap(({ hits }) => hits)
      .sort((a, b) => b.score - a.score)
      .slice(request.offset, fromTheTop.limit),
    total: answers.reduce((sum, { total }) => sum + total, 0),
    gaps: Object.assign({}, ...answers.map(({ gaps }) => gaps), unreadable.length > 0 && { unreadable }),
  };
}
