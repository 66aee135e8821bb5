import type { Access } from "../../vault/access.js";
import { VaultError } from "../../vault/errors.js";
import { joinPath } from "../../vault/paths.js";
import type { VaultView } from "../../vault/view.js";
import type { Layout } from "../../vault/wiki/layout.js";
import { roleOf } from "../../vault/wiki/places.js";
import { slugOf } from "../../vault/wiki/slug.js";
import { clipped, linkTo, literal } from "../../vault/wiki/text.js";

/** The source's page has the whole summary. Every proposal repeats this much of it. */
const MAX_QUOTED = 200;
/** Of what a write's result may take up. */
const BUDGET = 25_000;

interface Related {
  relatedConcepts?: string[];
  relatedEntities?: string[];
}

/** Something that a source speaks of, and the page that it has or would get. */
interface Subject {
  name: string;
  type: "concept" | "entity";
  path: string;
  exists: boolean;
}

/** The call that filed a source, and where it went. */
interface Filed {
  path: string;
  vault: string;
  title: string;
  summary?: string;
  wikiRoot?: string;
  indexHeading?: string;
  conceptHeading?: string;
  entityHeading?: string;
}

/** Each page once. One of the other type will do, since what is a concept and what an entity is often arguable. */
export async function findSubjects(vault: VaultView, { places }: Layout, related: Related) {
  const named = [
    ...(related.relatedConcepts ?? []).map((name) => ({ name, type: "concept" as const })),
    ...(related.relatedEntities ?? []).map((name) => ({ name, type: "entity" as const })),
  ];
  if (named.length === 0) return { subjects: [], gaps: {} };
  const names = named.map(({ name }) => name);
  const { namesakes, gaps } = await vault.ask(undefined, (call, area) => call("wikiNamesakes", area, places, names));
  const subjects = new Map<string, Subject>();
  for (const [at, { name, type }] of named.entries()) {
    const found = namesakes[at];
    const existing = found?.[type][0] ?? found?.concept[0] ?? found?.entity[0];
    const path = existing ?? joinPath(places[type], `${slugOf(name)}.md`);
    const subject = { name, path, exists: !!existing, type: existing ? (roleOf(places, path) as typeof type) : type };
    if (!subjects.has(existing ?? slugOf(name))) subjects.set(existing ?? slugOf(name), subject);
  }
  return { subjects: [...subjects.values()], gaps };
}

/** Calls that only add, and that work whichever of the others are made. */
export function proposeEdits(access: Access, { places }: Layout, subjects: Subject[], filed: Filed) {
  const { path: citationSource, vault, wikiRoot, title, summary, indexHeading } = filed;
  const gist = summary ? `: ${literal(clipped(summary, MAX_QUOTED))}` : "";
  const mention = `- From ${linkTo(citationSource, title)}${gist}`;
  const merges = subjects.map(({ name, type, path, exists }) => ({
    path,
    action: "wiki_merge",
    parameters: {
      ...(exists ? { targetPath: path } : { title: name, pageType: type }),
      newSection: mention,
      heading: filed[`${type}Heading`],
      citationSource,
      wikiRoot,
      vault,
    },
    reason: exists ? `Cite the source on the ${type} page for "${name}".` : `Start the ${type} page for "${name}".`,
  }));
  const listing = {
    path: places.index,
    action: "wiki_reindex",
    parameters: { indexHeading, wikiRoot, vault },
    reason: "List the new pages in the index.",
  };
  const wanted = [...merges, listing];
  const proposedEdits = wanted.filter(({ path }) => access.isWritable(path)).map(({ path: _, ...edit }) => edit);
  if (JSON.stringify(proposedEdits).length > BUDGET) {
    throw new VaultError("too_large", "The proposed edits would be too long. Name fewer concepts and entities.");
  }
  const notice = "Some edits are not proposed, since their pages are closed to writing.";
  return { proposedEdits, ...(proposedEdits.length < wanted.length && { notice }) };
}
