import type { Scope } from "../base/scopes.js";
import type { Action, ActionContext } from "./action.js";

export type ReadContext = Omit<ActionContext, "write">;
type Listed = Pick<Resource, "uri" | "name" | "title">;

/** Markdown that a client reads by URI. It is read as an action would read it: for one caller, within its limits. */
export interface Resource {
  name: string;
  title: string;
  description: string;
  /** A fixed URI, or a template that ends in `{+path}`. */
  uri: string;
  /** A predecessor's name for it, in the same form. It can be read, but is not listed. */
  formerUri?: string;
  /** `path` is what stood for `{+path}`, decoded. A vault prefix, as in a note's id, has chosen `context.vault`. */
  read(path: string, context: ReadContext): Promise<string>;
  /** A page of what a template stands for. */
  list?(cursor: string | undefined, context: ReadContext): Promise<{ items: Listed[]; nextCursor?: string }>;
}

/** A request that the user picks from the client's menu, and that is then sent as their own message. */
export interface Prompt {
  name: string;
  title: string;
  description: string;
  /** What carrying it out needs. A server that does not allow that leaves the prompt out. */
  scope: Scope;
  arguments: { name: string; description: string; required?: boolean }[];
  /** Required arguments are there, and blank ones are absent. */
  text(given: Record<string, string | undefined>): string;
}

/** What a toolset's module exports. */
export interface Offers {
  actions: Action[];
  resources?: Resource[];
  prompts?: Prompt[];
}
