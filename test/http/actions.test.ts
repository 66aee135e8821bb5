import { expect, test } from "vitest";
import { READ, WRITE } from "../../src/base/scopes.js";
import { auditLines, callerOf, connected, readJson } from "../support/caller.js";

test("arguments may be the body, in parameters, or beside the action, and null is absent", async () => {
  const { post, ok } = await connected({ "A.md": "a" });
  const expected = await ok("fetch", { id: "A" });
  const bodies = [
    { action: "fetch", parameters: { id: "A", heading: null } },
    { action: "fetch", id: "A", vault: null },
    { action: "fetch", vault: "default", parameters: { id: "A" } },
  ];
  for (const body of bodies) expect(await post("/chatgpt/actions", body).then(readJson)).toEqual(expected);
  const asCurlSendsIt = { "content-type": "application/x-www-form-urlencoded" };
  expect(await post("/chatgpt/actions/fetch", { id: "A" }, asCurlSendsIt).then(readJson)).toEqual(expected);
  expect((await post("/chatgpt/actions/latest_note", "")).status).toBe(200);
});

test.each([
  ["", { action: "nope" }, 400, "The actions are: search, fetch"],
  ["", [], 400, "Unknown action"],
  ["", "{secret words", 400, "The body is not valid JSON in UTF-8."],
  ["", { action: "fetch", parameters: "A" }, 400, "JSON object"],
  ["", { action: "fetch", id: "A", parameters: { id: "B" } }, 400, "id is given twice"],
  ["/fetch", {}, 400, "id is required."],
  ["/fetch", { id: "A", colour: "red" }, 400, "Unknown argument: colour. fetch takes id, heading"],
  ["/fetch", { id: "A", view: "json" }, 400, 'view: Invalid option: expected one of "text"|"outline".'],
  ["/create_task", { tasks: [{ text: "a", due: "b" }] }, 400, "tasks.0 has unknown keys: due."],
  ["/fetch", { id: "A", heading: " ".repeat(2001) }, 400, "heading: Too big"],
  ["/fetch", { id: "B" }, 404, "No note at B.md."],
  ["/create_note", { filePath: "A" }, 409, "A.md already exists."],
])("POST %s, case %#, is refused", async (path, body, status, message) => {
  const { post } = await connected({ "A.md": "a" });
  const response = await post(`/chatgpt/actions${path}`, body);
  expect([response.status, (await readJson(response)).error.message]).toEqual([
    status,
    expect.stringContaining(message),
  ]);
});

test("a scope that the owner could grant is challenged for; one that the server forbids names the setting", async () => {
  const { url, vault } = await connected({ "A.md": "a" }, { env: { CHATGPT_FACADE_SCOPES: `${READ},${WRITE}` } });
  const { post } = await callerOf(url, [READ]);
  const append = await post("/chatgpt/actions/append_note", { filePath: "A", content: "x" });
  expect(append.status).toBe(403);
  expect(append.headers.get("www-authenticate")).toMatch(
    /error="insufficient_scope".*scope="obsidian:read obsidian:write"/,
  );
  const overwrite = await post("/chatgpt/actions/overwrite_note", { nonsense: true });
  expect([overwrite.status, overwrite.headers.get("www-authenticate")]).toEqual([403, null]);
  expect((await readJson(overwrite)).error.message).toContain("CHATGPT_FACADE_SCOPES");
  expect(vault.read("A.md")).toBe("a");
});

test("the rate limit is for each grant", async () => {
  const { url, post, ok, stateDir } = await connected({ "A.md": "a" }, { env: { CHATGPT_FACADE_RATE_LIMIT: "2" } });
  await Promise.all([ok("fetch", { id: "A" }), ok("fetch", { id: "A" })]);
  const response = await post("/chatgpt/actions/create_note", { filePath: "B" });
  expect([response.status, Number(response.headers.get("retry-after")) > 0]).toEqual([429, true]);
  expect(auditLines(stateDir)).toMatchObject([{ status: "denied", error: "rate_limited" }]);
  await Promise.all(Array.from({ length: 120 }, () => post("/chatgpt/actions/create_note", { filePath: "B" })));
  expect(auditLines(stateDir)).toHaveLength(100);
  await (await callerOf(url)).ok("fetch", { id: "A" });
});
