import { renameSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { readVersion } from "../../../src/vault/index/intake/disk-entries.js";
import { readAhead } from "../../../src/vault/index/intake/read-ahead.js";
import type { Version } from "../../../src/vault/index/intake/scanner.js";
import { makeVault } from "../../support/vault.js";

function storedOf(version: Version | undefined) {
  const digest = version?.content?.digest();
  const content = digest && {
    ...digest,
    revision: version?.content?.revision,
    text: Buffer.from(digest.text).toString(),
  };
  return version && { ...version, stamp: undefined, content };
}

test("a second thread makes the same of every file, in the same order", async () => {
  const files = {
    ...Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`Many/${n}.md`, `moss ${n}`])),
    "Windows.md": "\ufeff---\r\ntags: [Fern]\r\n---\r\n# Cafe\u0301\r\n- [ ] [[Plan#Soil]] [depth:: 3] ^id\r\n",
    "Broken.md": "---\na: b: c\n---\n#tag",
    "Empty.md": "",
    "Latin.md": Buffer.from([0xff]),
    "Long.md": "word ".repeat(20_000),
    "Map.canvas": '{"nodes":[{"id":"a","type":"text","text":"[[Plan]]"}]}',
    "photo.png": "",
  };
  const { root } = makeVault(files);
  const paths = ["Many", "Gone.md", ...Object.keys(files)];
  const read: unknown[] = [];
  await readAhead(root, paths, async (batch, versionAt) => {
    read.push(...batch.map((path) => storedOf(versionAt(path))));
  });
  expect(read).toEqual(paths.map((path) => storedOf(readVersion(root, path))));
});

test("a note that is saved or deleted after it was read ahead is taken as it is now", async () => {
  const vault = makeVault({ "Saved.md": "old", "Deleted.md": "old", "Kept.md": "old" });
  let texts: unknown[] = [];
  await readAhead(vault.root, ["Saved.md", "Deleted.md", "Kept.md"], async (batch, versionAt) => {
    vault.write("Saved.md", "new");
    rmSync(vault.at("Deleted.md"));
    texts = batch.map((path) => storedOf(versionAt(path))?.content?.text);
  });
  expect(texts).toEqual(["new", undefined, "old"]);
});

test("a note whose folder has moved is not taken through a symlink left in its place", async () => {
  const vault = makeVault({ "Open/Diary.md": "secret" });
  let versions: unknown[] = [];
  await readAhead(vault.root, ["Open/Diary.md"], async (batch, versionAt) => {
    renameSync(vault.at("Open"), vault.at("Private"));
    symlinkSync(vault.at("Private"), vault.at("Open"));
    versions = batch.map(versionAt);
  });
  expect(versions).toEqual([undefined]);
});
