import type { Limits } from "./limits.js";

export const READ = "obsidian:read";
export const WRITE = "obsidian:write";
export const DANGEROUS_WRITE = "obsidian:dangerous-write";

export const SCOPES = [READ, WRITE, DANGEROUS_WRITE] as const;
export type Scope = (typeof SCOPES)[number];

/** Who is calling, and what they may do now: their grant's scopes within the server's. */
export interface Caller {
  clientId: string;
  grantId: string;
  scopes: readonly Scope[];
  limits?: Limits;
}

/** What each scope allows, as the owner is told. */
export const SCOPE_WORDS: Record<Scope, { title: string; detail: string }> = {
  [READ]: { title: "Read your notes", detail: "Search and read notes and tasks. Always included." },
  [WRITE]: { title: "Add to your notes", detail: "Create notes, add text, and create, change or tick off tasks." },
  [DANGEROUS_WRITE]: {
    title: "Replace or remove text",
    detail:
      "Rewrite or erase what you wrote, and, if the server offers it, move or delete notes. Leave this off unless you need it.",
  },
};
