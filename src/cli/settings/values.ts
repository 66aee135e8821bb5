import { homedir } from "node:os";
import { resolve } from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { isLoopbackHost } from "../../base/loopback.js";

/** The kinds of value that settings have. Each takes the text of a variable. */

export const path = z
  .string()
  .min(1)
  .transform((text) => resolve(text.replace(/^~(?=$|[/\\])/, () => homedir())));

export const stateFolder = path.default(() => envPaths("vaultgate", { suffix: "" }).data);

export const wholeNumber = (least: number, most: number) =>
  z.string().regex(/^\d+$/).transform(Number).pipe(z.number().min(least).max(most));

export const flag = (usual: boolean) => z.stringbool().default(usual).describe("true or false");

export const listOf = <Item>(item: z.ZodType<Item, string>) =>
  z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));

/** Spaces may be part of a name, so only commas and line breaks separate. */
export const folderList = z.string().transform((text) => text.split(/[,\n]/).flatMap((folder) => folder.trim() || []));

export const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("not JSON");
    return z.NEVER;
  }
});

const webUrl = z.url({ protocol: /^https?$/ }).transform((text) => new URL(text));

export const origin = z.literal("*").or(webUrl.transform((url) => url.origin));

export const publicUrl = webUrl
  .refine((url) => url.protocol === "https:" || isLoopbackHost(url.hostname))
  .refine((url) => !url.search && !url.hash && !url.username && !url.password)
  // The path becomes part of route patterns. One that ends in /mcp is the connector's URL, pasted by mistake.
  .refine((url) => /^(\/[\w~-][\w.~-]*)*\/*$/.test(url.pathname) && !/\/mcp\/*$/.test(url.pathname))
  .transform((url) => url.origin + url.pathname.replace(/\/+$/, ""));

export const timeZone = z.string().transform((name, context) => {
  try {
    // Node matches TZ by exact case and falls back to UTC silently, so pass on the spelling that it knows.
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name.replace(/^:/, "") }).resolvedOptions();
    if (!/^[+-]/.test(timeZone)) return timeZone;
  } catch {
    // Refused below.
  }
  context.addIssue("not a time zone");
  return z.NEVER;
});
