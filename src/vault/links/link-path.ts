import { posix } from "node:path";
import type { ConfigReader } from "../config.js";
import { folderOf } from "../paths.js";
import { linkName, resolveAmong } from "./resolve.js";

/** Obsidian's setting "New link format". */
export type LinkFormat = "shortest" | "relative" | "absolute";

/** Settings that cannot be read give the default, since a link works in any format. */
export async function readLinkFormat(readConfig: ConfigReader): Promise<LinkFormat> {
  const settings = (await readConfig("app.json").catch(() => undefined)) as { newLinkFormat?: unknown } | undefined;
  const format = settings?.newLinkFormat;
  return format === "relative" || format === "absolute" ? format : "shortest";
}

/**
 * The path to write in a link from `source` to `target`, one of `paths` (the files with its name are enough).
 * `.md` is left off unless `withExtension` asks for it or the link would then lead elsewhere.
 */
export function linkPathTo(
  paths: string[],
  target: string,
  source: string,
  { format = "shortest", withExtension = false }: { format?: LinkFormat; withExtension?: boolean } = {},
): string {
  const name = linkName(target);
  const namesakes = paths.filter((path) => linkName(path) === name);
  const relative = posix.relative(`/${folderOf(source)}`, `/${target}`);
  const forms = {
    // As in Obsidian, a name that several files share is never enough, even where it would lead to the right one.
    shortest: namesakes.length > 1 ? [] : [posix.basename(target)],
    relative: [relative, `./${relative}`],
    absolute: [],
  }[format];
  const spellings = [...forms, target].flatMap((form) => (withExtension ? [form] : [form.replace(/\.md$/i, ""), form]));
  return spellings.find((spelling) => resolveAmong(namesakes, spelling, source) === target) ?? target;
}
