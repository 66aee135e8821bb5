import fc from "fast-check";
import { expect, test } from "vitest";
import { VaultError } from "../../../src/vault/errors.js";
import { readBoard } from "../../../src/vault/kanban/board.js";
import { type BoardOperation, editBoardText } from "../../../src/vault/kanban/operations.js";
import { loadBoardSettings } from "../../../src/vault/kanban/settings.js";
import { parseNote } from "../../../src/vault/note/parse.js";
import { setClock } from "../../support/clock.js";
import { messyNote, RUNS } from "../note/arbitraries.js";

interface Lane {
  title: string;
  completes?: boolean;
  cards: string[];
}

/** The layout in which the plugin saves a board. */
function saved(lanes: Lane[], { archive = [] as string[], settings = {} } = {}): string {
  const body = lanes.map(({ title, completes, cards }) =>
    [`## ${title}`, "", ...(completes ? ["**Complete**"] : []), ...cards, "", "", ""].join("\n"),
  );
  const archived = archive.length > 0 ? ["***", "", "## Archive", "", ...archive].join("\n") : "";
  const footer = `\n\n%% kanban:settings\n\`\`\`\n${JSON.stringify(settings)}\n\`\`\`\n%%`;
  return `---\n\nkanban-plugin: board\n\n---\n\n${body.join("")}${archived}${footer}`;
}

async function edit(text: string, operations: BoardOperation[], config: Record<string, unknown> = {}) {
  const board = readBoard(parseNote(text));
  return editBoardText(board, operations, "B.md", await loadBoardSettings(async (file) => config[file], board));
}

const board = (todo: string[], done: string[] = [], more = {}) =>
  saved(
    [
      { title: "To do (2)", cards: todo },
      { title: "✅ Done", completes: true, cards: done },
    ],
    more,
  );

test("a card moves with its sub-lines, and is ticked or unticked by a Complete column", async () => {
  const [hens, geese] = ["- [ ] Hens ^h\n\t- [ ] corn\n\n\tmore", "- [ ] Geese"] as const;
  const before = board([hens, geese]);
  const { text, touched } = await edit(before, [{ op: "move", card: "hens", column: "done" }]);
  expect(text).toBe(board([geese], [hens.replace(" ]", "x]")]));
  expect(touched).toEqual([{ card: "Hens ^h", column: "✅ Done", position: 1, completed: true }]);
  expect((await edit(text, [{ op: "move", card: "^h", column: "To do", position: 1 }])).text).toBe(before);
});

test("a full column takes a card, with a warning", async () => {
  const { text, touched } = await edit(board(["- [ ] a", "- [ ] b"]), [
    { op: "add", card: "- [ ] c\n  - d\n    - e", column: "To do (2)", date: "2031-03-02" },
  ]);
  expect(text).toBe(board(["- [ ] a", "- [ ] b", "- [ ] c @{2031-03-02}\n\t- d\n\t  - e"]));
  expect(touched[0]?.notice).toBe("The column now has 3 cards, over its limit of 2.");
});

test("the board's settings outrank the plugin's, and those the daily notes' format", async () => {
  const config = {
    "daily-notes.json": { format: "DD.MM.YY" },
    "app.json": { useTab: false },
    "plugins/obsidian-kanban/data.json": { "date-trigger": "!", "new-card-insertion-method": "prepend-compact" },
  };
  const more = { settings: { "date-trigger": "+", "link-date-to-daily-note": true } };
  const { text } = await edit(
    board(["- [ ] a +{01.01.31} x", "- [ ] b +[[01.01.31]]", "- c ^c"], [], more),
    [
      { op: "add", card: "new 📅 2031-05-05\nline", column: "To do", date: "2031-03-02" },
      { op: "set_date", card: "a +", date: "2031-03-03" },
      { op: "set_date", card: "b +", date: null },
      { op: "set_date", card: "^c", date: "2031-03-04" },
      { op: "complete", card: "^c" },
    ],
    config,
  );
  const added = "- [ ] new +[[02.03.31]] 📅 2031-05-05\n    line";
  expect(text).toBe(board([added, "- [ ] a +[[03.03.31]] x", "- [ ] b", "- [x] c +[[04.03.31]] ^c"], [], more));
});

test("with the Tasks plugin a card gets its done date, and a recurring one leaves its next occurrence behind", async () => {
  setClock("2031-03-02T12:00Z", "UTC");
  const card = (box: string, day: number) => `- [${box}] Water 🔁 every day 📅 2031-03-0${day}`;
  const move: BoardOperation[] = [{ op: "move", card: "Water", column: "Done" }];
  const { text } = await edit(board([card(" ", 2)]), move, { "community-plugins.json": ["obsidian-tasks-plugin"] });
  expect(text).toBe(board([card(" ", 3)], [`${card("x", 2)} ✅ 2031-03-02`]));
  expect((await edit(board([card(" ", 2)]), move)).text).toBe(board([], [card("x", 2)]));
});

test("the archive and new columns go before the settings block, and archived cards are named last", async () => {
  const { text } = await edit(board(["- [ ] a", "- [ ] ab"]), [
    { op: "move", card: "a", column: "Archive" },
    { op: "add_column", column: "Later" },
    { op: "move", card: "a", column: "Later" },
  ]);
  const added = "## Later\n\n- [ ] ab\n\n***\n\n## Archive\n\n- [ ] a\n\n%% kanban";
  expect(text).toBe(board([]).replace("%% kanban", added));
});

test("a card takes the marker of the list that it joins, in a board of any language and level", async () => {
  const before = "# A\r\n* x\r\n  - sub\r\n# B\r\n**完成**\r\n1. [x] y";
  const { text } = await edit(before, [{ op: "move", card: "x", column: "B" }]);
  expect(text).toBe("# A\r\n# B\r\n**完成**\r\n1. [x] y\r\n1. [x] x\r\n   - sub");
});

test.each<[BoardOperation, string]>([
  [{ op: "move", card: "call", column: "Nope" }, 'no column "Nope". Use one of: "To do", "✅ Done".'],
  [{ op: "complete", card: "call" }, "2 cards match. Give more of its text, or its column as from:\nTo do: Call Ann\n"],
  [{ op: "complete", card: "zebra" }, 'No card matches "zebra". The cards:\nTo do: Call Ann'],
  [{ op: "complete", card: "Ann", column: "Done" }, "complete does not take column. It takes card, from."],
  [{ op: "add", card: "x" }, "add needs column."],
  [{ op: "add", card: " ", column: "Done" }, "card is empty."],
  [{ op: "add_column", column: "to do" }, 'has a column "to do" already'],
])("%j is refused", async (operation, message) => {
  await expect(edit(board(["- [ ] Call Ann", "- [ ] Call Bo"]), [operation])).rejects.toThrow(message);
});

const subLines = fc.constantFrom(
  "",
  "\n\tmore",
  "\n    - [ ] sub\n\t\t- deep",
  "\n\t```\n\t## no\n\t```",
  "\n\n\tapart",
);
const lanes = fc.array(fc.tuple(fc.boolean(), fc.array(subLines, { maxLength: 3 })), { minLength: 1, maxLength: 3 });
const steps = fc.array(fc.tuple(fc.constantFrom("add", "move", "complete"), fc.nat(), fc.nat(), fc.nat(3)));

test("any operations leave a board byte for byte as the plugin would save it", async () => {
  const property = fc.asyncProperty(lanes, steps, fc.constantFrom("\n", "\r\n"), async (shape, steps, ending) => {
    const model = shape.map(([completes, cards], lane) => ({
      title: `L${lane}`,
      completes,
      cards: cards.map((rest, at) => `- [${completes ? "x" : " "}] c${lane}-${at}.${rest}`),
    }));
    const write = () => `\ufeff${saved(model, { archive: ["- [x] old"] }).replaceAll("\n", ending)}`;
    const before = write();
    const operations = steps.map(([op, pick, to, index], step): BoardOperation => {
      const target = model[to % model.length] as Lane;
      const all = model.flatMap((lane) => lane.cards.map((card) => ({ lane, card })));
      const { lane, card } = all[pick % all.length] ?? {};
      const ticked = (line: string, isDone = false) => `- [${isDone ? "x" : " "}${line.slice(4)}`;
      const place = { column: target.title, position: index + 1 };
      if (op === "add" || !lane || !card) {
        target.cards.splice(index, 0, ticked(`- [ ] n${step}.`, target.completes));
        return { op: "add", card: `n${step}.`, ...place };
      }
      const name = card.slice(6, card.indexOf(".") + 1);
      lane.cards.splice(lane.cards.indexOf(card), 1, ...(op === "complete" ? [ticked(card, true)] : []));
      if (op === "complete") return { op, card: name };
      const ticks = lane !== target && (lane.completes || target.completes);
      target.cards.splice(index, 0, ticks ? ticked(card, target.completes) : card);
      return { op, card: name, ...place };
    });
    expect((await edit(before, operations)).text).toBe(write());
  });
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

test("in any note, a move loses no word, or is refused", async () => {
  const wordsOf = (text: string) => text.match(/[a-z]{2,}/g)?.sort();
  let made = 0;
  const property = fc.asyncProperty(messyNote, messyNote, async (one, two) => {
    const text = `# From\n- moving\n${one}\n# To\n${two}`.replaceAll("\ufeff", "");
    const result = await edit(text, [{ op: "move", card: "moving", column: "To" }]).catch((error) => error);
    if (result instanceof VaultError) return;
    made++;
    expect(wordsOf(result.text)).toEqual(wordsOf(text));
    expect(result.touched).toMatchObject([{ card: "moving", column: "To" }]);
  });
  await fc.assert(property, { ...RUNS, numRuns: 500 });
  expect(made).toBeGreaterThan(150);
});

test("what only looks like a date is neither replaced nor cleared", async () => {
  const card = "- [ ] Call @[[Ann Lee]] @{about 3 hens}";
  const { text } = await edit(board([card]), [{ op: "set_date", card: "call", date: "2031-03-02" }]);
  expect(text).toBe(board([`${card} @{2031-03-02}`]));
  const clear = { op: "set_date", card: "call", date: null } as const;
  expect((await edit(text, [clear, clear])).text).toBe(board([card]));
  expect((await edit(board([`${card} @{2.3.2031}`]), [clear])).text).toBe(board([card]));
});

test("the words of a subtask do not tick its card", async () => {
  const before = board(["- [ ] Hens\n\tin the yard\n\t- [ ] buy corn"]);
  await expect(edit(before, [{ op: "complete", card: "corn" }])).rejects.toThrow("update_task");
  expect((await edit(before, [{ op: "complete", card: "yard" }])).text).toBe(before.replace("[ ]", "[x]"));
});
