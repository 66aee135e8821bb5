export type OAuthErrorCode =
  | "access_denied"
  | "invalid_client"
  | "invalid_client_metadata"
  | "invalid_grant"
  | "invalid_redirect_uri"
  | "invalid_request"
  | "invalid_target"
  | "temporarily_unavailable"
  | "unsupported_grant_type"
  | "unsupported_response_type";

/** A refusal that anyone may read. RFC 6749 section 5.2 keeps its message to ASCII with no quotes or backslashes. */
export class OAuthError extends Error {
  readonly code: OAuthErrorCode;
  /** Set when a rate limit is the cause. */
  readonly waitMs: number | undefined;

  constructor(code: OAuthErrorCode, message: string, waitMs?: number) {
    super(message);
    this.code = code;
    this.waitMs = waitMs;
  }
}
