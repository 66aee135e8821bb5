import { chmodSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { moveNote } from "../../../src/vault/edits/move.js";
import { linkIndexOf } from "../../../src/vault/moving/link-index.js";
import { openVaults } from "../../../src/vault/vaults.js";
import { tree, WITH_NOTES } from "../../actions/notes-toolset/support.js";
import { served } from "../../faults/support.js";
import { BOUND_BY_MODES } from "../../support/command.js";
import { makeVault, temporaryFolder } from "../../support/vault.js";

const FILES = { "In/Oak.md": "[[../A]]", "A.md": "[[Oak]]", "B.md": "[[Oak]]", "C.md": "[[Oak]]" };

test("a move is refused while the index is partial, unless links are left alone", async () => {
  const vault = makeVault(FILES);
  const vaults = await openVaults({ vaults: [{ id: "default", path: vault.root }], stateDir: temporaryFolder() });
  onTestFinished(vaults.close);
  const view = vaults.within().view();
  // A real first indexing would have to outlast its 20 seconds of waiting.
  const index = await linkIndexOf({
    ask: async (...args) => ({ ...(await view.ask(...args)), gaps: { partial: true } }),
  });
  await expect(view.write((draft) => moveNote(draft, "In/Oak", "Elm", index))).rejects.toThrow("still being indexed");
  expect(tree(vault)).toEqual(FILES);
  await view.write((draft) => moveNote(draft, "In/Oak", "Elm", undefined));
  expect(vault.read("Elm.md")).toBe("[[../A]]");
});

test("a linking note that is read-only on disk is named, and the whole move is taken back", async () => {
  const { vault, refused, outcomes } = await served(FILES, { env: WITH_NOTES, launcher: BOUND_BY_MODES });
  chmodSync(vault.at("B.md"), 0o444);
  const message = await refused("forbidden", "move_note", { from: "In/Oak", to: "Far/Off/Elm" });
  expect([message, tree(vault), outcomes()]).toEqual([
    expect.stringMatching(/^B\.md is read-only/),
    FILES,
    ["forbidden"],
  ]);
});
