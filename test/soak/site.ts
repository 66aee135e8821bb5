import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { auditLines, type Json, readJson } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { ADMIN_SECRET, planFacade } from "../support/facade.js";
import { postFields, signIn } from "../support/oauth.js";
import { differing, type Notes, notesIn, STARTING_NOTES, WRITES, type Write, type WriteKind } from "./writes.js";

export type Site = Awaited<ReturnType<typeof openSite>>;

/** One vault, one state folder and one client that signs in once, beside a model of what they have to hold. */
export async function openSite() {
  const { vault, stateDir, url, variables } = await planFacade({
    files: STARTING_NOTES,
    env: { CHATGPT_FACADE_TOOLSETS: "core,notes" },
  });
  const launch = () => vaultgate(["serve"], variables, stateDir);
  let server = launch();
  await server.running();
  const { clientId, ...tokens } = await signIn(url, ADMIN_SECRET);
  const model = { notes: STARTING_NOTES as Notes, writeIds: [] as string[] };
  let last = { writeId: "", before: {} as Notes };
  let planned = 0;

  async function call(action: string, input: object): Promise<Json> {
    const init = { method: "POST", headers: { authorization: `Bearer ${tokens.access_token}` } };
    return readJson(await fetch(`${url}/chatgpt/actions/${action}`, { ...init, body: JSON.stringify(input) }));
  }

  async function planWrite(kind: WriteKind) {
    const n = ++planned;
    const { action, input, after }: Write = await WRITES[kind]({ notes: model.notes, n, last, read: call });
    const paths = Object.keys(after);
    const before = Object.fromEntries(paths.map((path) => [path, model.notes[path]]));

    /** Takes the server's word for it, and holds the notes and the audit log to that from now on. */
    function acknowledge({ error, data }: Json): void {
      expect(error, `${kind} ${n}`).toBeUndefined();
      model.notes = { ...model.notes, ...after };
      model.writeIds.push(data.writeId);
      last = { writeId: data.writeId, before };
      check();
    }
    return { paths, before, after, acknowledge, send: () => call(action, { ...input, requestId: `call ${n}` }) };
  }

  function check(): void {
    expect(differing(notesIn(vault), model.notes)).toEqual([]);
    const made = auditLines(stateDir).filter(({ status, repeatOf }) => status === "ok" && !repeatOf);
    expect(made.map(({ writeId }) => writeId)).toEqual(model.writeIds);
  }

  /** False if no answer came. The client then keeps the tokens that it had. */
  async function refresh(): Promise<boolean> {
    const fields = { grant_type: "refresh_token", client_id: clientId, refresh_token: tokens.refresh_token };
    const reply = await postFields(`${url}/token`, fields).catch(() => undefined);
    if (!reply) return false;
    expect(reply.status, reply.error_description).toBe(200);
    Object.assign(tokens, { access_token: reply.access_token, refresh_token: reply.refresh_token });
    return true;
  }

  /** Read-only, so that the server still finds its write-ahead log as the kill left it. */
  function ask(database: string, sql: string): unknown {
    const db = new Sqlite(join(stateDir, database), { readonly: true });
    try {
      return db.prepare(sql).pluck().get();
    } finally {
      db.close();
    }
  }

  return {
    ...{ vault, stateDir, model, call, planWrite, check, refresh, ask },
    kill: () => server.stop("SIGKILL"),
    start(): Promise<void> {
      server = launch();
      return server.running();
    },
  };
}
