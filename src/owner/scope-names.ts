import { SCOPES, type Scope } from "../base/scopes.js";

export const shortScope = (scope: Scope): string => scope.replace("obsidian:", "");

/** The owner may type a scope in full, or as it is shown. */
export const scopeNamed = (name: string): Scope | undefined =>
  SCOPES.find((scope) => name === scope || name === shortScope(scope));
