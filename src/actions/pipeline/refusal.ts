import type { Scope } from "../../base/scopes.js";
import type { ErrorCode } from "../envelope.js";

/** What a transport needs to know of a refusal, beyond its envelope. */
export interface Hints {
  /** It concerns the connection, so the client should act on it. Any other error is for the model to read. */
  isForClient?: true;
  /** A scope that the owner could grant this caller, and that the call needed. */
  missingScope?: Scope;
  retryAfterSeconds?: number;
}

/** A call that the pipeline itself turns down. */
export class Refusal extends Error {
  readonly code: ErrorCode;
  readonly hints: Hints;

  constructor(code: ErrorCode, message: string, hints: Hints = {}) {
    super(message);
    this.code = code;
    this.hints = hints;
  }
}
