import { readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { connected, openUrl } from "../support/caller.js";
import { diskTest, ON_DISK } from "../support/stores.js";
import { makeVault } from "../support/vault.js";

test("no action reaches outside the notes", async () => {
  const secret = "walrus\n- [ ] walrus\n";
  const outside = makeVault({ "Out.md": secret });
  const vault = makeVault({ ".obsidian/key.md": secret, "x/.git/a.md": secret, "data.json": secret, "Fine.md": "" });
  symlinkSync(outside.root, vault.at("link"));
  symlinkSync(outside.at("Out.md"), vault.at("Alias.md"));
  symlinkSync(outside.at("New.md"), vault.at("Dangling.md"));
  symlinkSync(vault.at(".obsidian"), vault.at("config"));
  symlinkSync(vault.at("data.json"), vault.at("Data.md"));
  symlinkSync(vault.at("Loop.md"), vault.at("Loop.md"));
  const { act, ok, found } = await connected({}, { vault });
  const paths = [
    ...[".obsidian/key", ".OBSIDIAN/key", "x/.git/a", "x\\.git\\a", "x/../.obsidian/key", "../My Notes/Fine", "Fine\0"],
    ...(ON_DISK ? ["link/Out", "LINK/out", "link/New", "Alias", "Dangling", "config/key", "Data", "Loop"] : []),
    outside.at("Out.md"),
  ];
  for (const path of paths) {
    const replies = [
      await act("fetch", { id: path }),
      await act("search", { query: "walrus", searchInPath: path }),
      await act("task_query", { folder: path }),
      await act("append_note", { filePath: path, content: "x", createIfMissing: true }),
      await act("create_note", { filePath: path, content: "x" }),
      await act("create_note", { filePath: "Copy", template: path }),
      await act("create_task", { filePath: path, text: "x" }),
      await act("overwrite_note", { filePath: path, content: "x", revision: "0" }),
    ];
    for (const { error } of replies) expect(["not_found", "forbidden", "invalid_input"], path).toContain(error?.code);
  }
  expect([await found("walrus"), (await ok("task_query")).data.total]).toEqual([[], 0]);
  expect([readdirSync(outside.root), outside.read("Out.md"), vault.read("data.json")]).toEqual([
    ["Out.md"],
    secret,
    secret,
  ]);
});

test("settings cannot lead outside the vault either", async () => {
  const { refused, vault } = await connected({ ".obsidian/daily-notes.json": '{"folder":"../Out"}' });
  await refused("invalid_input", "create_daily_note");
  vault.write(".obsidian/daily-notes.json", '{"template":".obsidian/key"}');
  await refused("forbidden", "create_daily_note");
});

diskTest("a symlink within the vault leads to the real note", async () => {
  const vault = makeVault({ "Real/A.md": "b\n" });
  symlinkSync(vault.at("Real"), vault.at("Short"));
  const { ok } = await connected({}, { vault });
  expect((await ok("append_note", { filePath: "Short/A", content: "c" })).resultPath).toBe("Real/A.md");
});

test("odd but legal names work", async () => {
  const vault = makeVault({ "Wait... what.md": "a", "Twin.md": "1", "twin.md": "2" });
  const { ok, refused } = await connected({}, { vault });
  expect((await ok("fetch", { id: "/Wait... what" })).text).toBe("a");
  expect(await refused("invalid_input", "create_note", { filePath: "Plan: B" })).toContain("colon");
  expect(await refused("invalid_input", "create_note", { filePath: "é".repeat(130) })).toContain("255 bytes");
  const isCaseSensitive = vault.read("Twin.md") === "1";
  if (isCaseSensitive) expect(await refused("ambiguous", "fetch", { id: "TWIN" })).toContain("Twin.md, twin.md");
});

test("ids and refs carry their vault", async () => {
  const work = makeVault({ "Plan.md": "budget\n- [ ] count\n" });
  const { ok, refused, found, vault, url } = await connected(
    { "Plan.md": "budget at home, among many other words\n" },
    { env: { OBSIDIAN_VAULT_WORK: work.root } },
  );
  expect(await found("budget")).toEqual(["Plan.md"]);
  expect((await found("budget", { vault: "*" })).toSorted()).toEqual(["Plan.md", "work:Plan.md"]);
  const first = await ok("search", { query: "budget", vault: "*", limit: 1 });
  const second = await found("budget", { vault: "*", cursor: first.data.nextCursor });
  expect([first.results[0].id, ...second]).toEqual(await found("budget", { vault: "*" }));
  expect(await ok("fetch", { id: "work:Plan.md" })).toMatchObject({ vault: "work", url: openUrl(url, "Plan.md") });
  const [{ taskRef }] = (await ok("task_query", { vault: "WORK" })).data.tasks;
  const homeRef = taskRef.replace("work:", "");
  await refused("invalid_input", "update_task", { taskRefs: [taskRef, homeRef], status: "completed" });
  await ok("update_task", { taskRef, status: "in-progress" });
  await ok("append_note", { filePath: "work:@daily:2031-03-01", content: "x" });
  expect([work.read("Plan.md"), work.has("2031-03-01.md"), vault.has("2031-03-01.md")]).toEqual([
    "budget\n- [/] count\n",
    true,
    false,
  ]);
  await refused("invalid_input", "fetch", { id: "work:Plan.md", vault: "default" });
  expect(await refused("not_found", "fetch", { id: "Plan", vault: work.root })).toBe(
    "No such vault. The vaults are: default, work.",
  );
});
