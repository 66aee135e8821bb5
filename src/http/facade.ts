import type { TaggedVaults } from "../actions/note-urls.js";
import type { Pipeline } from "../actions/pipeline/pipeline.js";
import type { AuditLog } from "../audit/log.js";
import type { Limits } from "../base/limits.js";
import type { Toolset } from "../base/toolsets.js";
import type { AuthorizationServer } from "../oauth/server.js";
import type { Vaults } from "../vault/vaults.js";

/** What the routes are built on. */
export interface Facade {
  pipeline: Pipeline;
  oauth: AuthorizationServer;
  /** All of every vault: for the owner's routes only. Clients go through `pipeline`. */
  vaults: Vaults;
  ceiling: Limits;
  audit: AuditLog;
  /** With no trailing slash. The only source of published URLs. */
  publicUrl: string;
  taggedVaults: TaggedVaults;
  toolsets: readonly Toolset[];
  allowedOrigins: readonly string[];
}
