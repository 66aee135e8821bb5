import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { connected, openUrl } from "../support/caller.js";
import { setClock } from "../support/clock.js";

const FARM = "---\ntags: [farm]\n---\n# Farm\n\n## Hens\n\nSix of them. ^count\n\n## Geese\n\nTwo.\n";

test("a note comes as stored, in the shape that research clients expect", async () => {
  const { ok, url } = await connected({ "Yard/Farm (old).md": FARM });
  expect(await ok("fetch", { id: "yard/farm (old)" })).toEqual({
    success: true,
    action: "fetch",
    vault: "default",
    id: "Yard/Farm (old).md",
    title: "Farm (old)",
    text: FARM,
    url: openUrl(url, "Yard/Farm%20%28old%29.md"),
    metadata: { modified: expect.any(String) },
    data: { filePath: "Yard/Farm (old).md", revision: expect.stringMatching(/^[0-9a-f]{16}$/), truncated: false },
  });
});

test("a section, a block or the outline can be read alone", async () => {
  const { ok, refused } = await connected({ "Farm.md": FARM, "C# tips.md": "# Use\nit\n" });
  const text = async (input: object) => (await ok("fetch", input)).text;
  for (const input of [{ id: "Farm.md#Hens" }, { id: "Farm#Farm#Hens" }, { id: "Farm", heading: "## Hens" }]) {
    expect(await text(input)).toBe("## Hens\n\nSix of them. ^count\n\n");
  }
  expect(await text({ id: "Farm", blockId: "count" })).toBe("Six of them. ^count");
  expect(await text({ id: "Farm#^count" })).toBe("Six of them. ^count");
  expect(await text({ id: "Farm", view: "outline" })).toBe("# Farm (line 4)\n## Hens (line 6)\n## Geese (line 10)\n");
  const { metadata } = await ok("fetch", { id: "Farm", view: "outline" });
  expect(metadata).toMatchObject({ tags: ["farm"], properties: { tags: ["farm"] } });
  expect(await text({ id: "C# tips" })).toBe("# Use\nit\n");
  expect(await text({ id: "C# tips.md#Use" })).toBe("# Use\nit\n");
  expect(await refused("not_found", "fetch", { id: "Farm#Hen" })).toContain("Hens");
  await refused("invalid_input", "fetch", { id: "Farm#Hens", heading: "Geese" });
});

test.each([
  ["emoji", "🌱a".repeat(20_000), 20_000],
  ["escapes", '\u0001"\\'.repeat(20_000), 1e6],
])("following nextId gives back every character within the size cap: %s", async (_, body, maxChars) => {
  const { ok } = await connected({ "Big.md": `intro\n# Part\n${body}` });
  let whole = "";
  for (let id = "Big#Part"; id; ) {
    const envelope = await ok("fetch", { id, maxChars });
    expect(JSON.stringify(envelope).length).toBeLessThanOrEqual(60_000);
    expect(envelope.text).not.toMatch(/\p{Cs}/u);
    whole += envelope.text;
    expect(envelope.data.nextOffset).toBe(envelope.data.truncated ? whole.length : undefined);
    id = envelope.data.nextId;
  }
  expect(whole).toBe(`# Part\n${body}`);
});

test("a miss suggests what was meant", async () => {
  const { refused, ok } = await connected({
    "Plans.md": "",
    "Work/Plan.md": "",
    "Other.md": "",
    "Map.canvas": "{}",
    "logo.png": "",
  });
  await ok("latest_note");
  expect(await refused("not_found", "fetch", { id: "Plan.md" })).toBe(
    "No note at Plan.md. Similar: Work/Plan.md, Plans.md.",
  );
  expect(await refused("not_found", "append_note", { filePath: "[[Other|that]]", content: "x" })).toContain(
    "Similar: Other.md.",
  );
  expect(await refused("not_found", "fetch", { id: "[old] Work/Other" })).toContain("Similar: Other.md.");
  expect(await refused("not_found", "fetch", { id: "Map" })).toContain("Similar: Map.canvas.");
  expect(await refused("not_found", "fetch", { id: "Work" })).toContain("is a folder");
  expect(await refused("not_found", "append_note", { filePath: "logo.png", content: "x" })).toContain("is not a note");
});

test("periodic notes are read by date, and a span joins those that exist", async () => {
  setClock("2031-03-02T03:00Z", "America/Denver");
  const { ok, refused, vault } = await connected({
    ".obsidian/daily-notes.json": '{"folder":"Days"}',
    "Days/2031-02-27.md": "# Log\nsowed\n# Else\nx\n",
    "Days/2031-03-01.md": "# Log\nweeded\n",
  });
  expect((await ok("fetch", { id: "@daily" })).id).toBe("Days/2031-03-01.md");
  expect((await ok("fetch", { id: "@daily:2031-02-26..today#Log" })).text).toBe(
    "<!-- Days/2031-02-27.md -->\n# Log\nsowed\n\n<!-- Days/2031-03-01.md -->\n# Log\nweeded\n\n",
  );
  expect(await refused("not_found", "fetch", { id: "@daily:yesterday" })).toContain("no daily note for 2031-02-28");
  await refused("invalid_input", "fetch", { id: "@daily:2020-01-01..today" });
  expect(vault.has("Days/2031-02-28.md")).toBe(false);
});

test("latest_note goes by modification time, within a folder if asked", async () => {
  const { ok, refused, vault } = await connected({ "A/old.md": "a", "B/new.md": "b", "Empty/x.png": "" });
  utimesSync(vault.at("A/old.md"), 1000, 1000);
  await expect.poll(async () => (await ok("latest_note")).id).toBe("B/new.md");
  expect((await ok("latest_note", { searchInPath: "A" })).text).toBe("a");
  await refused("not_found", "latest_note", { searchInPath: "Empty" });
});

test("a link is followed as a model finds it in a note, while an id means just its path", async () => {
  const files = {
    "Yard/Farm.md": FARM,
    "A/Twin.md": "a",
    "B/Twin.md": "b",
    "Private/Key.md": "k",
    "Yard/Eggs.base": "views: []",
  };
  const { ok, refused } = await connected(files, { env: { VAULTGATE_HIDDEN_FOLDERS: "Private" } });
  for (const id of ["farm", "[[Farm]]", "![[Farm|the farm]]", "[[Yard/Farm.md\\|x]]", "[[Farm.md]]"]) {
    expect(await ok("fetch", { id }), id).toMatchObject({ id: "Yard/Farm.md", text: FARM });
  }
  expect((await ok("fetch", { id: "[[Farm#Geese|two]]" })).text).toBe("## Geese\n\nTwo.\n");
  expect((await ok("fetch", { id: "![[Eggs.base]]" })).text).toBe("views: []");
  expect(await refused("ambiguous", "fetch", { id: "[[Twin]]" })).toContain("A/Twin.md, B/Twin.md");
  expect(await refused("not_found", "fetch", { id: "Farm.md" })).toContain("Similar: Yard/Farm.md");
  expect(await refused("not_found", "fetch", { id: "[[Key]]" })).not.toContain("Private");
});
