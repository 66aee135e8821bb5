import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { localHttp, stdioClient } from "../support/local.js";
import { makeVault } from "../support/vault.js";

const TASK = "- [ ] Water\n";

async function twoVaults() {
  const [home, work] = [
    makeVault({ "Plan.md": TASK, "Sofa.md": "home\n" }),
    makeVault({ "Plan.md": TASK, "Sofa.md": "work\n" }),
  ];
  const OBSIDIAN_VAULTS = JSON.stringify([
    { id: "home", path: home.root },
    { id: "work", name: "The Office", path: work.root },
  ]);
  return { home, work, ...(await stdioClient({ OBSIDIAN_VAULTS, VAULTGATE_TOOLSETS: "app" })) };
}

test("a vault is selected by id or name, never by its path, and there is a way back", async () => {
  const { act, work, client } = await twoVaults();
  const vaults = [
    { id: "home", name: "My Notes" },
    { id: "work", name: "The Office" },
  ];
  expect((await act("select_vault", { vault: work.root })).error.code).toBe("not_found");
  expect((await act("select_vault")).data).toEqual({ selected: "home", default: "home", vaults });
  await act("select_vault", { vault: "the office" });
  expect(await act("select_vault")).toMatchObject({ vault: "work", data: { selected: "work", default: "home" } });
  expect(await act("fetch", { id: "Sofa" })).toMatchObject({ id: "work:Sofa.md", text: "work\n" });
  expect(await act("fetch", { id: "Sofa", vault: "home" })).toMatchObject({ id: "home:Sofa.md", text: "home\n" });
  expect((await client.listResources()).resources[0]?.uri).toContain("vaultgate://note/work:");
  expect((await act("select_vault", { vault: "home", reset: true })).error.code).toBe("invalid_input");
  expect(await act("select_vault", { reset: true })).toMatchObject({ vault: "home", data: { selected: "home" } });
  expect(await act("fetch", { id: "Sofa" })).toMatchObject({ id: "Sofa.md", text: "home\n" });

  rmSync(work.root, { recursive: true });
  expect((await act("select_vault", { vault: "work" })).error.code).toBe("unavailable");
  expect((await act("select_vault")).data.selected).toBe("home");
});

test("an id, taskRef or writeId never leads to another vault's note, whatever is selected later", async () => {
  const { act, home, work } = await twoVaults();
  const [{ taskRef }] = (await act("task_query")).data.tasks;
  const { id } = await act("fetch", { id: "Sofa" });
  await act("select_vault", { vault: "work" });
  const calls = [
    ["fetch", { id }],
    ["fetch", { id: `${id}#@2` }],
    ["append_note", { filePath: id, content: "x" }],
    ["update_task", { taskRef, status: "cancelled" }],
    ["update_task", { taskRefs: [taskRef], status: "cancelled" }],
  ] as const;
  for (const [name, input] of calls)
    expect((await act(name, input)).error).toEqual({
      code: "ambiguous",
      message: expect.stringContaining("Put home: or work:"),
    });
  expect((await act("update_task", { taskRef, vault: "work", status: "cancelled" })).error.code).toBe("invalid_input");

  const renamed = await act("update_task", { taskRef: `home:${taskRef}`, newText: "Weed" });
  expect([renamed.data.taskRef, home.read("Plan.md")]).toEqual([expect.stringMatching(/^home:Plan/), "- [ ] Weed\n"]);
  await act("select_vault", { reset: true });
  const { writeId } = (await act("update_task", { taskRef: renamed.data.taskRef, newText: "Sow" })).data;
  await act("select_vault", { vault: "work" });
  expect((await act("undo_write", { writeId })).vault).toBe("home");
  expect([home.read("Plan.md"), work.read("Plan.md"), work.read("Sofa.md")]).toEqual(["- [ ] Weed\n", TASK, "work\n"]);
});

test("over HTTP, where one client's choice would bind the others, it says what to do instead", async () => {
  const { rpc } = await localHttp();
  const { error } = await rpc("tools/call", { name: "select_vault", arguments: {} });
  expect(error.message).toContain("Give vault in each call.");
});
