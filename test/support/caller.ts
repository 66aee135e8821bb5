import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { AuditEntry } from "../../src/audit/log.js";
import { SCOPES, type Scope } from "../../src/base/scopes.js";
import { ADMIN_SECRET, type FacadeOptions, startFacade } from "./facade.js";
import { signIn } from "./oauth.js";
import type { Files } from "./vault.js";

// biome-ignore lint/suspicious/noExplicitAny: tests reach into JSON from the wire, and then assert its shape.
export type Json = any;

export const readJson = (response: Response): Promise<Json> => response.json();

/** Matches the `url` of a result. `path` is as the URL spells it. */
export const openUrl = (publicUrl: string, path: string) =>
  expect.stringMatching(new RegExp(`^${publicUrl}/open/[0-9a-f]{10}/${path}$`));

/** Signs in, then calls actions over POST. */
export async function callerOf(url: string, scopes: Scope[] = [...SCOPES]) {
  const { clientId, access_token: token } = await signIn(url, ADMIN_SECRET, scopes);
  const post = (path: string, body: unknown, headers: Record<string, string> = {}) =>
    fetch(url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  const act = (action: string, input: object = {}) => post(`/chatgpt/actions/${action}`, input).then(readJson);

  /** The envelope of a call that has to succeed. */
  async function ok(action: string, input: object = {}): Promise<Json> {
    const envelope = await act(action, input);
    expect(envelope.error).toBeUndefined();
    return envelope;
  }

  /** The message of a call that has to fail with `code`. */
  async function refused(code: string, action: string, input: object = {}): Promise<string> {
    const envelope = await act(action, input);
    expect(envelope).toMatchObject({ success: false, action, error: { code } });
    return envelope.error.message;
  }

  const found = async (query: string, more: object = {}): Promise<string[]> =>
    (await ok("search", { query, ...more })).results.map((hit: Json) => hit.id);

  return { clientId, token, post, act, ok, refused, found };
}

/** A vault of `files`, a facade over it, and a caller with every scope that the facade allows. */
export async function connected(files: Files = {}, options: FacadeOptions = {}) {
  const facade = await startFacade({ files, ...options });
  return { ...facade, ...(await callerOf(facade.url)) };
}

export function auditLines(stateDir: string): AuditEntry[] {
  const lines = readFileSync(join(stateDir, "audit.jsonl"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
