import { z } from "zod";
import { READ } from "../../base/scopes.js";
import { MAX_QUERY_CHARS } from "../../vault/search/query.js";
import { titleOf } from "../../vault/wiki/page.js";
import { roleOf } from "../../vault/wiki/places.js";
import { defineAction, inputOf } from "../action.js";
import { pageArguments, pageOutput, pager } from "../paging.js";
import { existingLayout, wikiRoot } from "./shared.js";

const foundPage = z.object({
  id: z.string(),
  title: z.string(),
  kind: z.string().optional(),
  summary: z.string(),
  url: z.string(),
  snippet: z.string(),
  heading: z.string().optional(),
});

export const wikiQuery = defineAction({
  name: "wiki_query",
  title: "Search the wiki",
  description: "Find wiki pages on a topic, best first, with their summaries. Read them with fetch.",
  scope: READ,
  idempotent: true,
  input: inputOf({
    topic: z.string().max(MAX_QUERY_CHARS).describe("As search's query"),
    ...pageArguments(10, 100),
    wikiRoot,
  }),
  output: z.object({ data: z.object({ topPages: z.array(foundPage), ...pageOutput }) }),
  target: (input) => input.wikiRoot,
  async run(input, context) {
    const { places } = await existingLayout(context, input.wikiRoot);
    const { offset, page } = pager(input);
    const request = { query: input.topic, offset, limit: input.limit };
    const { hits, total, gaps } = await context.vault.ask(undefined, (call, area) =>
      call("wikiSearch", area, places, request),
    );
    const found = hits.map(({ path, page, snippet, heading }) => ({
      id: context.noteId(path),
      title: titleOf(page),
      kind: roleOf(places, path),
      summary: page.summary,
      url: context.noteUrl(path),
      snippet,
      heading,
    }));
    const { items, data } = page(found, total, gaps);
    return { data: { topPages: items, ...data } };
  },
});
