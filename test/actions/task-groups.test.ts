import { expect, test } from "vitest";
import { connected, type Json } from "../support/caller.js";
import { setClock } from "../support/clock.js";

const NOTES = {
  "Home/Yard/Jobs.md": "# Beds\n- [ ] Prune #garden/trees #Tools ⏫ 📅 2031-02-20\n- [/] Paint #tools 📅 2031-03-05\n",
  "Work.md": "- [ ] Send 🔁 every week 📅 2031-03-06\n- [>] Wait\n- [x] Read ✅ 2031-03-01\n",
};

async function withTasks() {
  setClock("2031-03-05T12:00Z");
  const session = await connected(NOTES);
  return { ...session, query: async (input: object) => (await session.ok("task_query", input)).data };
}

test("tasks come group by group, with counts", async () => {
  const { query } = await withTasks();
  const cases: [object, string][] = [
    [
      { groupBy: "status", status: "all" },
      "incomplete:Prune incomplete:Send incomplete:Wait in-progress:Paint completed:Read",
    ],
    [{ groupBy: "priority" }, "high:Prune none:Paint none:Send none:Wait"],
    [{ groupBy: "folder" }, "/:Send /:Wait Home/Yard/:Prune Home/Yard/:Paint"],
    [{ groupBy: "note", recurring: false }, "Home/Yard/Jobs.md:Prune Home/Yard/Jobs.md:Paint Work.md:Wait"],
    [{ groupBy: "heading", recurring: true }, "none:Send"],
    [{ groupBy: "tag" }, "#garden/trees:Prune #tools:Prune #tools:Paint none:Send none:Wait"],
    [{ groupBy: "due", folder: "Work" }, "2031-03-06:Send none:Wait"],
    [{ groupBy: "done", status: "all", symbol: ">" }, "none:Wait"],
  ];
  for (const [input, expected] of cases) {
    const { tasks, total } = await query(input);
    expect(tasks.map((task: Json) => `${task.group}:${task.text.split(" ")[0]}`).join(" ")).toBe(expected);
    expect(total).toBe(tasks.length);
  }
  const tools = { group: "#tools", tasks: 2, overdue: 1 };
  const { nextCursor } = await query({ groupBy: "tag", limit: 1 });
  expect((await query({ groupBy: "tag", limit: 1, cursor: nextCursor })).groups).toEqual([tools]);
  const summary = await query({ groupBy: "tag", format: "summary", limit: 2 });
  expect(summary).toMatchObject({ total: 4, groups: [{ group: "#garden/trees" }, tools] });
  const rest = await query({ groupBy: "tag", format: "summary", cursor: summary.nextCursor });
  expect([rest.groups, rest.nextCursor]).toEqual([[{ group: "none", tasks: 2, overdue: 0 }], undefined]);
  expect((await query({ groupBy: "priority", format: "table" })).table).toMatch(
    /^\| Group \| Task .*\n.*\n\| high \| Prune/,
  );
});

test("a filter comes back as a block for the Tasks plugin, which a client with write scope may add", async () => {
  const { query, refused } = await withTasks();
  const cases: [object, string[]][] = [
    [
      { dateRange: "this-week", groupBy: "tag", limit: 5 },
      ["due this week", "group by tags", "sort by due", "limit 5"],
    ],
    [{ dateRange: "all-time", dateField: "start" }, ["sort by due"]],
    [{ dateRange: "overdue" }, ["due on or before yesterday", "sort by due"]],
    [{ dateRange: "next 7 days" }, ["due on or after today", "due on or before 6 days later", "sort by due"]],
    [
      { dateRange: "2031-03-01..today", dateField: "start" },
      ["has start date", "starts on or after 2031-03-01", "starts on or before today", "sort by due"],
    ],
    [
      { folder: "home", tags: ["a"], text: "gate {{x}}", sort: "done" },
      [
        "path regex matches /^Home\\//",
        "tags regex matches /^#a(\\/|$)/i",
        "description includes gate",
        "description regex matches /\\{\\{x\\}\\}/i",
        "sort by done reverse",
      ],
    ],
  ];
  for (const [input, lines] of cases) {
    expect((await query({ ...input, format: "query" })).query).toBe(
      ["```tasks", "not done", ...lines, "```"].join("\n"),
    );
  }
  expect(await refused("invalid_input", "task_query", { symbol: ">", format: "query" })).toContain("[>]");

  const adder = await connected({}, { env: { CHATGPT_FACADE_SCOPES: "obsidian:write" } });
  const content = (await query({ ...cases.at(-1)?.[0], format: "query" })).query;
  await adder.ok("create_note", { filePath: "Board", content });
  expect(adder.vault.read("Board.md").trim()).toBe(content);
});
