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

/** An app's own pages have an origin such as app://obsidian.md, which `URL` does not spell out. */
const appOrigin = z
  .string()
  .regex(/^[a-z][a-z\d+.-]*:\/\/[^/]+\/?$/)
  .transform((text) => text.replace(/\/$/, ""));

export const origin = z.union([z.literal("*"), webUrl.transform((url) => url.origin), appOrigin]);

/** As `URL.hostname` spells it. A port is let pass, as it does not count. */
export const hostName = z
  .string()
  .refine((text) => !/[/*]/.test(text) && URL.canParse(`http://${text}`))
  .transform((text) => new URL(`http://${text}`).hostname);

/** It becomes a route's pattern, so it holds nothing that the router would read as one. */
export const routePath = z
  .string()
  .transform((text) => text.replace(/^\/?/, "/").replace(/\/$/, ""))
  .refine((path) => /^(\/\.?[\w~-][\w.~-]*)+$/.test(path) && !/^\/(mcp|health|openapi\.json)$/.test(path));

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
