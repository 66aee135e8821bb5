import { OAuthError } from "./errors.js";

/** A parsed query or body. A repeated parameter is an array. */
export type Params = Readonly<Record<string, unknown>>;

/** RFC 6749 section 3.1: an empty parameter is absent, and none may repeat. */
export function optionalParam(params: Params, name: string): string | undefined {
  const value = params[name] ?? "";
  if (typeof value !== "string") throw new OAuthError("invalid_request", `Send ${name} once, as text.`);
  return value || undefined;
}

export function requiredParam(params: Params, name: string): string {
  const value = optionalParam(params, name);
  if (value === undefined) throw new OAuthError("invalid_request", `The request has no ${name}.`);
  return value;
}

export function repeatedParam(params: Params, name: string): string[] {
  return [params[name]].flat().filter((value): value is string => typeof value === "string" && value !== "");
}
