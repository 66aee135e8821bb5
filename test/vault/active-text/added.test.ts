import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { addedActiveText } from "../../../src/vault/active-text/added.js";
import { ACTIVE, ADVISED, fenced, IMAGE, INERT } from "./samples.js";

const activeSamples = Object.entries(ACTIVE).flatMap(([kind, samples]) => samples.map((text) => [text, kind] as const));

async function kindAdded(before: string, after: string, settings?: unknown) {
  return (await addedActiveText(before, after, async () => settings))?.kind;
}

describe("a new note", () => {
  it.each(activeSamples)("is refused for %j as %s", async (text, kind) => {
    expect(await kindAdded("", text)).toBe(kind);
    expect(await kindAdded("", `\ufeff${text.replaceAll("\n", "\r\n")}`)).toBe(kind);
    expect(await kindAdded(text, text.replaceAll("\n", "\r\n"))).toBeUndefined();
  });

  it.each([...INERT, ...ADVISED])("may hold %j", async (text) => {
    expect(await kindAdded("", text)).toBeUndefined();
  });

  it("is told the line and what to write instead", async () => {
    expect(await addedActiveText("", `a\r\n\r\nb ${IMAGE}`, async () => undefined)).toEqual({
      kind: "remote-image",
      line: 2,
      advice: expect.stringContaining('[text](url) without the "!"'),
    });
  });
});

describe("a change", () => {
  const script = fenced("dataviewjs", "a()");
  const task = `- [ ] Look ${IMAGE} \`$= 1\` <% 1 %> 🔁 every day`;

  it.each([
    ["a line in a script", script, fenced("dataviewjs", "a()\nb()"), "dataviewjs"],
    ["a line after a false end", script, fenced("dataviewjs", "a()\n    ```\nb()"), "dataviewjs"],
    ["a line in an unclosed script", "```dataviewjs\na()\n", "```dataviewjs\na()\nb()\n", "dataviewjs"],
    ["a line in a command", "<%*\na()\n%>", "<%*\na()\nb()\n%>", "templater"],
    ["the end of a command", "<%*\na()\n", "<%*\na()\n%>", "templater"],
    ["the escaped end of a dynamic command", "<%+\na()\n", "<%+\na()\n%&gt;", "templater"],
    ["a longer address", IMAGE, IMAGE.replace(")", "?secret)"), "remote-image"],
    ["a definition", "![a]\n", "![a]\n\n[a]: https://example.com", "remote-image"],
    ["a use of a definition", "[a]: https://example.com\n", "[a]: https://example.com\n\n![a]", "remote-image"],
    ["an earlier end to a sample", fenced("", IMAGE), fenced("", `\`\`\`\n${IMAGE}`), "remote-image"],
    ["an unwrapped sample", fenced("md", script, "````"), script, "dataviewjs"],
  ])("is refused for %s", async (_, before, after, kind) => {
    expect(await kindAdded(before, after)).toBe(kind);
  });

  it.each([
    ["adds text around", script, `a\n\n${script}\nb`],
    ["adds text after a quoted script", "> ```dataviewjs\n> a()\n\n", "> ```dataviewjs\n> a()\n\nb"],
    ["adds text after an unclosed command", "Type <% to start\n", "Type <% to start\nb\n"],
    ["moves things", `${script}\n\n${IMAGE}`, `${IMAGE}\n\n${script}`],
    ["completes a recurring task", task, `${task}\n${task.replace("[ ]", "[x]")} ✅ 2030-01-31`],
    ["adds a property", "---\ncover: https://example.com\n---\n", "---\ncover: https://example.com\na: b\n---\n"],
    ["removes it", script, "`a`"],
  ])("passes when it %s", async (_, before, after) => {
    expect(await kindAdded(before, after)).toBeUndefined();
  });

  it("is caught however the text is split over appends", async () => {
    const cuts = fc.array(fc.nat(), { maxLength: 6 });
    const property = fc.asyncProperty(fc.constantFrom(...activeSamples), cuts, async ([text], numbers) => {
      const ends = [...numbers.map((number) => number % text.length), text.length].sort((a, b) => a - b);
      let note = "";
      let refused: string | undefined;
      for (const end of ends) {
        refused ??= await kindAdded(note, text.slice(0, end));
        if (refused) break;
        note = text.slice(0, end);
        expect(await kindAdded("", note)).toBeUndefined();
      }
      expect(refused).toBeDefined();
    });
    await fc.assert(property, { seed: 3, numRuns: 1000 });
  });

  it("is caught after any ordinary writing", async () => {
    const inBody = activeSamples.filter(([text]) => !text.startsWith("---"));
    const writing = fc.array(fc.constantFrom(...INERT), { maxLength: 4 });
    const property = fc.asyncProperty(writing, fc.constantFrom(...inBody), async (parts, [text]) => {
      const before = parts.join("\n\n");
      expect(await kindAdded(before, `${before}\n\n${text}`)).toBeDefined();
    });
    await fc.assert(property, { seed: 3, numRuns: 1000 });
  });
});

describe("Dataview's settings", () => {
  const own = { dataviewJsKeyword: "js", inlineJsQueryPrefix: "run:", inlineQueryPrefix: "q(" };

  it.each([
    [fenced("js", "1"), "dataviewjs"],
    [fenced("json", "1"), undefined],
    ["`run: 1`", "inline-script"],
    ["\trun: 1", "inline-script"],
    ["`q( a + b`", "dataview-query"],
    ["`$= 1`", "inline-script"],
  ])("make %j %s", async (text, kind) => {
    expect(await kindAdded("", text, own)).toBe(kind);
  });

  it.each([null, [], { inlineJsQueryPrefix: 5, dataviewJsKeyword: "" }])(
    "are the defaults for %j",
    async (settings) => {
      expect(await kindAdded("", "`$= 1`", settings)).toBe("inline-script");
      expect(await kindAdded("", fenced("js", "1"), settings)).toBeUndefined();
    },
  );

  it("are not read for a note without code", async () => {
    const readConfig = vi.fn();
    expect(await addedActiveText("", "---\na: b\n---\n- [ ] See [[c]] and [d](e)", readConfig)).toBeUndefined();
    expect(readConfig).not.toHaveBeenCalled();
  });
});

it.each([
  ["```dataview\n", "tangled"],
  ["<style>", "tangled"],
  ["![](", "remote-image"],
  ["`= a ``", "tangled"],
])("refuses what follows a great many of %j, as %s", async (unit, kind) => {
  expect(await kindAdded("", `${unit.repeat(50_000)}\n\n<b onclick=a>`)).toBe(kind);
});

it.each([
  ["---\nmarp: true\n---\n<!--\n_backgroundImage: url(https://example.com)\n-->", "deck-style"],
  ["---\nmarp: true\nstyle: |\n  @import 'https://example.com';\n---\n", "deck-style"],
  ["---\nmarp: true\nstyle: |\n  h1 { color: red }\n---\n<!-- class: lead -->", undefined],
  ["<!-- see: url(https://example.com) -->", undefined],
])("the directives of %j are %s", async (text, kind) => {
  expect(await kindAdded("", text)).toBe(kind);
});
