import type { Database } from "../base/database.js";
import type { Log } from "../base/log.js";
import type { Scope } from "../base/scopes.js";

export interface OAuthSettings {
  /** With no trailing slash. It is the issuer, and the audience of every token. */
  publicUrl: string;
  /** Asked at each use, so that a rotation counts at once. */
  adminSecret(): string;
  scopes: readonly Scope[];
  storePath: string;
  tokenTtlSeconds: number;
  refreshTokenTtlSeconds: number;
  refreshGraceSeconds: number;
}

/** What every rule works with. */
export interface Context {
  settings: OAuthSettings;
  db: Database;
  log: Log;
  /** Milliseconds since 1970. */
  now(): number;
  /** The JSON at an HTTPS URL that a client named. */
  fetchDocument(url: string): Promise<unknown>;
}

/** The part of it that the owner's commands have too, with no server running. */
export type Store = Pick<Context, "db" | "log" | "now">;
