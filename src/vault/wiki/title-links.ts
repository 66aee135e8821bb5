import { parseFragment } from "../note/edit-section.js";
import { applySplices } from "../note/edit-splice.js";
import { lineText } from "../note/lines.js";
import { findLinks } from "../note/links.js";
import type { VaultView } from "../view.js";
import type { Layout } from "./layout.js";
import { linkTo } from "./text.js";

/** Models write `[[Ann Lee]]`, but her page is `ann-lee.md`. A link that would lead nowhere gets that page's path. */
export async function withTitlesLinked(vault: VaultView, { places }: Layout, markdown: string): Promise<string> {
  const note = parseFragment(markdown);
  const links = findLinks(note).filter(
    ({ kind, isEmbed, path, fragment }) => kind === "wikilink" && !isEmbed && !fragment && /^[^/]+$/.test(path),
  );
  if (links.length === 0) return markdown;
  const names = links.map(({ path }) => path);
  const { meant } = await vault.ask(undefined, (call, area) => call("wikiPagesMeant", area, places, names));
  const splices = links.flatMap(({ start, end, line, path, label }, at) => {
    const link = meant[at] && linkTo(meant[at], label ?? path);
    if (!link) return [];
    return { start, end, content: /^[\s>]*\|/.test(lineText(note, line)) ? link.replace("|", "\\|") : link };
  });
  return applySplices(note.text, splices).slice(1);
}
