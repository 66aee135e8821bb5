import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { READ, SCOPES } from "../../src/base/scopes.js";
import { auditLines, callerOf, connected, type Json, readJson } from "../support/caller.js";
import { ADMIN_SECRET } from "../support/facade.js";

const asOwner = { headers: { authorization: `Bearer ${ADMIN_SECRET}` } };

test("every attempted write has one line, with no note text; reads have none", async () => {
  const { ok, act, post, url, stateDir, clientId } = await connected({ "A.md": "" });
  const input = { filePath: "a", content: "confidential marrow" };
  const { writeId } = (await ok("append_note", input)).data;
  await act("append_note", { ...input, heading: "marrow" });
  await act("append_note", { ...input, mode: "marrow", marrow: 1 });
  await post("/chatgpt/actions/append_note", "{marrow");
  await (await callerOf(url, [READ])).act("append_note", input);
  await ok("fetch", { id: "A" });
  const [first, ...rest] = auditLines(stateDir);
  expect(first).toEqual({
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    action: "append_note",
    clientId,
    scopes: SCOPES,
    needed: "obsidian:write",
    vault: "default",
    targetPath: "a",
    mode: "append",
    resultPath: "A.md",
    status: "ok",
    writeId,
    inputSummary: {
      filePath: { chars: 1, sha256: "ca978112ca1bbdca" },
      content: { chars: 19, sha256: expect.any(String) },
    },
  });
  expect(rest.map(({ status, error, targetPath }) => [status, error, targetPath])).toEqual([
    ["error", "not_found", "a"],
    ["error", "invalid_input", "a"],
    ["error", "invalid_input", null],
    ["denied", "insufficient_scope", "a"],
  ]);
  expect(JSON.stringify(rest)).not.toContain("marrow");
});

test("a write that cannot be recorded is not made", async () => {
  const { ok, refused, vault, stateDir } = await connected({ "A.md": "a\n" });
  const file = join(stateDir, "audit.jsonl");
  rmSync(file);
  mkdirSync(file);
  expect(await refused("unavailable", "append_note", { filePath: "A", content: "b" })).toContain("audit log");
  expect(vault.read("A.md")).toBe("a\n");
  rmSync(file, { recursive: true });
  await ok("append_note", { filePath: "A", content: "b" });
  expect(auditLines(stateDir)).toHaveLength(1);
});

test("/audit/recent gives the newest first, across chunks and past a half-written line", async () => {
  const { ok, url, stateDir } = await connected();
  const old = Array.from({ length: 900 }, (_, n) => `${JSON.stringify({ targetPath: `${"é".repeat(90)}${n}` })}\n`);
  appendFileSync(join(stateDir, "audit.jsonl"), `${old.join("")}{"time":"20`);
  await ok("create_note", { filePath: "New" });
  const { entries } = await fetch(`${url}/audit/recent?limit=800`, asOwner).then(readJson);
  const expected = old.map((line) => JSON.parse(line).targetPath).concat("New");
  expect(entries.map((entry: Json) => entry.targetPath)).toEqual(expected.reverse().slice(0, 800));
  expect((await fetch(`${url}/audit/recent?limit=x`, asOwner)).status).toBe(400);
});

test("/audit/recent needs the secret and a direct request", async () => {
  const { url, token, logs } = await connected();
  const status = (headers: Record<string, string>, query = "") =>
    new Promise((resolve) =>
      get(`${url}/audit/recent${query}`, { headers }, (reply) => resolve(reply.resume().statusCode)),
    );
  expect(await status({}, `?admin_secret=${ADMIN_SECRET}`)).toBe(200);
  expect([await status({}), await status({ authorization: `Bearer ${token}` })]).toEqual([401, 401]);
  for (const name of ["host", "x-forwarded-for", "x-forwarded-host", "forwarded", "tailscale-funnel-request"]) {
    expect(await status({ ...asOwner.headers, [name]: "notes.example.com" }, `?admin_secret=${ADMIN_SECRET}`)).toBe(
      404,
    );
  }
  expect(logs()).not.toContain(ADMIN_SECRET);
});
