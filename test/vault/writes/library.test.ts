import { execFileSync } from "node:child_process";
import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../src/base/package.js";
import { appendToNote, createNote, openVaults, type WriteLog } from "../../../src/vault/library.js";
import { NO_WRITE_LOG } from "../../../src/vault/writes/write-log.js";
import { type Files, makeVault, temporaryFolder } from "../../support/vault.js";

async function opened(files: Files, writeLog?: WriteLog) {
  const vault = makeVault(files);
  const stateDir = temporaryFolder();
  const vaults = await openVaults({ vaults: [{ id: "default", path: vault.root }], stateDir, writeLog });
  onTestFinished(vaults.close);

  /** Prepends a line, while `interfere` plays another program that acts between the read and the write. */
  function prependWhile(interfere: (attempt: number) => void) {
    let attempt = 0;
    return vaults
      .within()
      .view()
      .write(async (draft) => {
        await appendToNote(draft, "A", { content: "- ours", mode: "prepend" });
        interfere(++attempt);
      });
  }
  return { vault, stateDir, view: vaults.within().view(), prependWhile };
}

test("a note that is saved or replaced between our read and our write is read again", async () => {
  const { vault, prependWhile } = await opened({ "A.md": "- one\n" });
  await prependWhile((attempt) => {
    if (attempt === 1) vault.write("A.md", "- two\n");
    if (attempt !== 2) return;
    vault.write(".tmp", "- three\n");
    renameSync(vault.at(".tmp"), vault.at("A.md"));
  });
  expect(vault.read("A.md")).toBe("- ours\n- three\n");
});

test("a program that never stops appending loses nothing and blocks nothing", async () => {
  const { vault, prependWhile } = await opened({ "A.md": "- one\n" });
  await prependWhile((attempt) => appendFileSync(vault.at("A.md"), `- theirs ${attempt}\n`));
  expect(vault.read("A.md")).toBe("- ours\n- one\n- theirs 1\n- theirs 2\n- theirs 3\n");
});

test("a program that never stops rewriting wins", async () => {
  const { vault, prependWhile } = await opened({ "A.md": "- one\n" });
  await expect(prependWhile((attempt) => vault.write("A.md", `- ${attempt}\n`))).rejects.toMatchObject({
    code: "conflict",
  });
  expect(vault.read("A.md")).toBe("- 6\n");
});

test("when the write log refuses a record, every note is put back", async () => {
  const full = { ...NO_WRITE_LOG, add: () => Promise.reject(new Error("full")) };
  const { vault, view } = await opened({ "A.md": "a\n", "B.md": "b\n" }, full);
  const write = view.write(
    async (draft) => {
      await appendToNote(draft, "A", { content: "x" });
      await appendToNote(draft, "B", { content: "x", mode: "prepend" });
      await createNote(draft, "C", { content: "x" });
    },
    { describe: () => ({}) },
  );
  await expect(write).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining("was not made") });
  expect([vault.read("A.md"), vault.read("B.md"), vault.has("C.md")]).toEqual(["a\n", "b\n", false]);
});

test("two edits of one note in one write both land", async () => {
  const { vault, view } = await opened({ "A.md": "- a\n" });
  await view.write(async (draft) => {
    await appendToNote(draft, "A", { content: "- b" });
    await appendToNote(draft, "a.md", { content: "- c" });
  });
  expect(vault.read("A.md")).toBe("- a\n- b\n- c\n");
});

test("the history keeps what changed, not the note, where only the owner can read it", async () => {
  const { stateDir, prependWhile } = await opened({ "A.md": "- line\n".repeat(1000) });
  await prependWhile(() => {});
  const file = join(stateDir, "history.db");
  const history = new Sqlite(file);
  const sizes = "SELECT length(hunks) < 1000, (SELECT count(*) FROM splices) FROM changes";
  expect(history.prepare(sizes).raw().all()).toEqual([[1, 0]]);
  history.close();
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("another program can import the built library by name, search, and end by itself", () => {
  const options = {
    vaults: [{ id: "default", path: makeVault({ "A.md": "moss" }).root }],
    stateDir: temporaryFolder(),
  };
  const program = `
    import { openVaults } from "vaultgate/vault";
    const vaults = await openVaults(${JSON.stringify(options)});
    const { hits } = await vaults.within().view().search("", { query: "moss", offset: 0, limit: 1 });
    console.log(hits[0].path);
    await vaults.close();`;
  const run = { cwd: packagePath(""), encoding: "utf8", timeout: 30_000 } as const;
  expect(execFileSync(process.execPath, ["--input-type=module", "--eval", program], run)).toBe("A.md\n");
});
