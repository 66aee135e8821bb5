import type { VaultErrorCode } from "../vault/errors.js";
import type { Outcome } from "./action.js";

export type ErrorCode = VaultErrorCode | "insufficient_scope" | "rate_limited";

export type Envelope =
  | ({ success: true; action: string; vault: string } & Outcome)
  | { success: false; action: string; error: { code: ErrorCode; message: string } };

export const HTTP_STATUS: Record<ErrorCode, number> = {
  invalid_input: 400,
  forbidden: 403,
  insufficient_scope: 403,
  not_found: 404,
  conflict: 409,
  ambiguous: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

const MAX_MESSAGE_CHARS = 8000;
const MAX_NAME_CHARS = 100;

/** Both texts may quote the caller, so both are bounded. */
export function failure(action: string, code: ErrorCode, message: string): Envelope {
  const error = { code, message: shorten(message, MAX_MESSAGE_CHARS) };
  return { success: false, action: shorten(action, MAX_NAME_CHARS), error };
}

export function shorten(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars - 1).replace(/\p{Cs}$/u, "")}…`;
}
