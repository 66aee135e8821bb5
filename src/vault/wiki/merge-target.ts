import { VaultError } from "../errors.js";
import { joinPath } from "../paths.js";
import type { VaultView } from "../view.js";
import type { Draft } from "../writes/draft.js";
import { type Layout, openOrStart } from "./layout.js";
import { isPageType, type PageType, pathInWiki, roleOf } from "./places.js";
import { slugOf } from "./slug.js";

const MAX_LISTED = 10;

/** Which page a merge is for: the one at `targetPath`, or the one that goes by `title`. */
export interface Subject {
  targetPath?: string;
  title?: string;
  /** The pages that go by `title`. */
  namesakes: string[];
  pageType?: "concept" | "entity";
  entityKind?: string;
  revision?: string;
}

function wantedType({ pageType, entityKind }: Omit<Subject, "namesakes">) {
  return pageType ?? (entityKind === undefined ? undefined : "entity");
}

export async function findNamesakes(vault: VaultView, { places }: Layout, subject: Omit<Subject, "namesakes">) {
  const [{ title }, type] = [subject, wantedType(subject)];
  if (title === undefined) return { namesakes: [], gaps: {} };
  const { namesakes, gaps } = await vault.ask(undefined, (call, area) => call("wikiNamesakes", area, places, [title]));
  return { namesakes: namesakes.flatMap((found) => (type ? found[type] : [...found.concept, ...found.entity])), gaps };
}

export async function openPage(draft: Draft, layout: Layout, subject: Subject) {
  const note = await openOrStart(draft, pathOf(layout, subject), subject.revision);
  const role = roleOf(layout.places, note.path);
  if (role !== "other" && !isPageType(role)) {
    refuse("That is not a page of the wiki. Give a title, or a path from wiki_query. Other notes take append_note.");
  }
  if (role === "source" && note.text === "") {
    throw new VaultError("not_found", `No source page at ${note.path}. Find it with wiki_query, or use wiki_ingest.`);
  }
  const type: PageType = role === "other" ? (wantedType(subject) ?? "concept") : role;
  if (type !== (subject.pageType ?? type))
    refuse(`That page's folder makes it of the type ${type}. Leave pageType out.`);
  if (type !== "entity" && subject.entityKind) refuse("Only an entity has a kind. Leave entityKind out.");
  return { note, type };
}

function pathOf({ places }: Layout, subject: Subject): string {
  const { targetPath, title, namesakes } = subject;
  if ((targetPath === undefined) === (title === undefined)) refuse("Give one of title and targetPath.");
  if (targetPath !== undefined) return pathInWiki(places, targetPath);
  if (namesakes.length > 1) {
    const choices = namesakes.slice(0, MAX_LISTED).join(", ");
    throw new VaultError("ambiguous", `Several pages go by that title. Give one as targetPath: ${choices}.`);
  }
  return namesakes[0] ?? joinPath(places[wantedType(subject) ?? "concept"], `${slugOf(title as string)}.md`);
}

function refuse(message: string): never {
  throw new VaultError("invalid_input", message);
}
