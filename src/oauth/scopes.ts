import { READ, SCOPES, type Scope } from "../base/scopes.js";

/** Our scopes among a list separated by spaces (or by commas, as some clients send). Others are dropped. */
export function parseScopes(text: string | undefined): Scope[] {
  const names = text?.split(/[\s,]/) ?? [];
  return SCOPES.filter((scope) => names.includes(scope));
}

/** The scopes that every list holds, in the usual order. Read is always among them. */
export function commonScopes(...lists: (readonly string[])[]): Scope[] {
  return SCOPES.filter((scope) => scope === READ || lists.every((list) => list.includes(scope)));
}
