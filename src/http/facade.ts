import type { Pipeline } from "../actions/pipeline/pipeline.js";
import type { AuditLog } from "../audit/log.js";
import type { AuthorizationServer } from "../oauth/server.js";

/** What the routes are built on. */
export interface Facade {
  pipeline: Pipeline;
  oauth: AuthorizationServer;
  audit: AuditLog;
  /** With no trailing slash. The only source of published URLs. */
  publicUrl: string;
  adminSecret: string;
  allowedOrigins: readonly string[];
}
