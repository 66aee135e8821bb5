import { request } from "node:http";
import { expect } from "vitest";
import { SCOPES } from "../../src/base/scopes.js";
import { readJson } from "../support/caller.js";
import { ADMIN_SECRET, type FacadeOptions } from "../support/facade.js";
import { encodeFields, type Fields, register } from "../support/oauth.js";
import { startOAuth } from "../support/oauth-facade.js";

export const NOTES = { "Note.md": "A note.\n", "Private/Diary.md": "Quince.\n", "Work/Plan.md": "A plan.\n" };
export const AS_OWNER = { authorization: `Bearer ${ADMIN_SECRET}` };

/** The edit form as it is for a client with no limits. */
const UNTOUCHED_FORM = { scope: SCOPES, vault: "default", later_vaults: "on", spread: "on" };

/** Unlike fetch, sends any Host and no headers of its own. */
export function send(url: string, headers: Record<string, string> = {}, body?: Fields | string) {
  const text = typeof body === "object" ? `${encodeFields(body)}` : body;
  const form = text === undefined ? {} : { "content-type": "application/x-www-form-urlencoded" };
  const options = { method: text === undefined ? "GET" : "POST", headers: { ...form, ...headers } };
  return new Promise<{ status?: number; headers: Record<string, unknown>; text: string }>((resolve, reject) => {
    const sent = request(url, options, async (reply) => {
      const text = (await reply.setEncoding("utf8").toArray()).join("");
      resolve({ status: reply.statusCode, headers: reply.headers, text });
    });
    sent.on("error", reject).end(text);
  });
}

export async function startConsole(options: FacadeOptions = {}) {
  const facade = await startOAuth({ files: NOTES, ...options });
  const admin = (path = "", form?: Fields) => send(`${facade.url}/admin${path}`, AS_OWNER, form);

  async function connectFrom(redirect_uri: string, { name = "Test", clientId = "" } = {}) {
    clientId ||= (await register(facade.url, { client_name: name, redirect_uris: [redirect_uri] })).client_id;
    const tokens = await facade.connect({ clientId, query: { redirect_uri } });
    const [{ id }] = facade.rows("SELECT id FROM grants ORDER BY rowid DESC") as [{ id: string }];
    const headers = { authorization: `Bearer ${tokens.access_token}` };
    const act = (action: string, input: object) =>
      fetch(`${facade.url}/chatgpt/actions/${action}`, { method: "POST", headers, body: JSON.stringify(input) }).then(
        readJson,
      );
    return {
      id,
      clientId,
      tokens,
      act,
      async overwrite(filePath: string, content: string): Promise<string> {
        const { revision } = (await act("fetch", { id: filePath })).data;
        return (await act("overwrite_note", { filePath, content, revision })).data.writeId;
      },
      /** Which of the notes it can fetch. */
      async sees(): Promise<string[]> {
        const found = await Promise.all(Object.keys(NOTES).map((id) => act("fetch", { id })));
        return Object.keys(NOTES).filter((_, at) => found[at].success);
      },
      async limit(form: Fields): Promise<void> {
        expect((await admin(`/clients/${id}`, { ...UNTOUCHED_FORM, ...form })).status).toBe(303);
      },
    };
  }

  return { ...facade, admin, connectFrom };
}

/** Signs in as a browser would, and gives what it would then send. */
export async function openSession(origin: string, admin_secret = ADMIN_SECRET, headers: Record<string, string> = {}) {
  const reply = await send(`${origin}/admin/sign-in`, headers, { admin_secret });
  const [browser = "", cookie = ""] = ((reply.headers["set-cookie"] ?? []) as string[]).map(
    (line) => line.split(";")[0],
  );
  return { ...reply, url: `${origin}${reply.headers.location}`, browser, cookie };
}
