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
}
