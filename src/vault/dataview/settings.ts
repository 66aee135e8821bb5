import { z } from "zod";
import type { ConfigReader } from "../config.js";

const text = (usual: string) => z.string().max(100).catch(usual);

const pluginSchema = z.object({
  renderNullAs: text("\\-"),
  defaultDateFormat: text("MMMM dd, yyyy"),
  defaultDateTimeFormat: text("h:mm a - MMMM dd, yyyy"),
});

export type QuerySettings = z.infer<typeof pluginSchema> & { bookmarked: string[] };

/** Settings that cannot be read are no reason to refuse a query. */
export async function loadQuerySettings(readConfig: ConfigReader): Promise<QuerySettings> {
  const read = (file: string) => readConfig(file).catch(() => undefined);
  const [plugin, bookmarks] = await Promise.all([read("plugins/dataview/data.json"), read("bookmarks.json")]);
  return { ...(pluginSchema.safeParse(plugin).data ?? pluginSchema.parse({})), bookmarked: bookmarkedIn(bookmarks) };
}

/** Bookmarks nest in groups. */
function bookmarkedIn(bookmark: unknown): string[] {
  const { type, path, items } = (bookmark ?? {}) as Record<string, unknown>;
  if (Array.isArray(items)) return items.flatMap(bookmarkedIn);
  return type === "file" && typeof path === "string" ? [path] : [];
}
