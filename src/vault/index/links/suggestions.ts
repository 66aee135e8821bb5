import type { LinkFormat } from "../../links/link-path.js";
import type { VaultFile } from "./catalog.js";
import { mentionsIn, mentionsOf } from "./mentions.js";
import { pageOf, roomFor, type Window } from "./page.js";
import { likelyTags, type Related, relatedTo } from "./related.js";
import { type SubjectParts, subjectOf } from "./subject.js";

/** When all types are asked for, so that the first page has some of each. */
const MOST_OF_EACH = 8;

export type SuggestionType = "mentions" | "mentioned-by" | "related" | "tag";

export interface SuggestionsRequest extends Window {
  path: string | undefined;
  text?: string;
  only?: SuggestionType;
  /** The folders and notes that are templates, and are not suggested. */
  templates: string[];
}

export interface TagSource {
  all(): { tag: string; notes: number }[];
  /** Folded. */
  of(file: VaultFile): string[];
}

interface Findings {
  /** The best first. */
  items: object[];
  /** How many are worth showing unasked, if not all. */
  likely?: number;
  /** There may be others. */
  isCut?: boolean;
}

export function suggest(parts: SubjectParts, tags: TagSource, format: LinkFormat, request: SuggestionsRequest) {
  const subject = subjectOf(parts, parts.graph.at(request.path ?? ""), request.text);
  const { graph, file, outgoing } = subject;
  let alike: Related[] | undefined;
  const related = () => (alike ??= relatedTo(subject));
  const finders: Record<SuggestionType, () => Findings> = {
    mentions: () => mentionsIn(subject, format),
    "mentioned-by": () => (file ? mentionsOf(subject, file, format) : { items: [] }),
    related() {
      const linked = new Set([...outgoing, ...(file ? graph.backlinks(file) : [])]);
      const items = related()
        .filter((other) => !linked.has(other.file))
        .map(({ file: { path }, sharedWords, sharedLinks }) => ({
          path,
          ...(sharedWords.length > 0 && { sharedWords }),
          ...(sharedLinks.length > 0 && { sharedLinks: sharedLinks.slice(0, roomFor(sharedLinks)) }),
        }));
      return { items };
    },
    tag: () => ({ items: likelyTags(subject, related(), tags.all(), tags.of) }),
  };
  const types = request.only ? [request.only] : (Object.keys(finders) as SuggestionType[]);
  const lists = types.map((type) => ({ type, ...finders[type]() }));
  const shown = lists.flatMap(({ type, items, likely = items.length }) =>
    (request.only ? items : items.slice(0, Math.min(likely, MOST_OF_EACH))).map((item) => ({ type, ...item })),
  );
  const hints = [
    lists.reduce((sum, { items }) => sum + items.length, 0) > shown.length && "For all of one type, pass it as only.",
    lists.some(({ isCut }) => isCut) && "More notes may mention this one: pass folder, or use search.",
  ].filter(Boolean);
  return {
    ...pageOf(shown, request, (item) => item),
    counts: Object.fromEntries(lists.map(({ type, items }) => [type, items.length])),
    ...(hints.length > 0 && { hint: hints.join(" ") }),
  };
}
