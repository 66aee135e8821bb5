import { expect, test } from "vitest";
import { queried } from "./support.js";

const NOTE = `---
Due Date: 2021-04-18
tags: plant/fern, green
alias: Fern, Café
wait: 3 days
count: "5"
up: "[[Other#Top]]"
twice: 1
---
twice:: 2
**Mixed**:: "a", [[Other]], #t, true, 90 m
words:: a, b
empty::
\`\`\`
code:: 1
\`\`\`
## Care: daily
- item [shared:: 2] #item ![[Other]]
  more ^blk
  - [x] sub [own:: 3] ✅ 2021-01-02
    - [ ] deeper
- [-] dropped 📅 2021-02-03
`;

test.each([
  ["a clean note", NOTE],
  ["one with a BOM, CRLF and decomposed accents", `\ufeff${NOTE.replaceAll("\n", "\r\n").normalize("NFD")}`],
])("the fields of %s", async (_, text) => {
  const { answers } = await queried({
    "Plants/Fern 2020-03-04.md": text,
    "Other.md": "[[Fern 2020-03-04]]",
    ".obsidian/bookmarks.json": '{"items":[{"type":"group","items":[{"type":"file","path":"Other.md"}]}]}',
    ".obsidian/plugins/dataview/data.json": '{"defaultDateFormat":"d.M.yyyy","renderNullAs":7}',
  });
  const table = {
    '[due-date.day, row["Due Date"].day, wait.hours, count, up, twice]': [18, 18, 72, "5", "[[Other.md#Top]]", [1, 2]],
    "[mixed, words, empty, code]": [["a", "[[Other.md]]", "#t", true, "1 hour, 30 minutes"], "a, b", null, null],
    "[shared, own, due]": [2, null, null],
    "[file.name, file.folder, file.ext, file.day, file.size]": [
      "Fern 2020-03-04",
      "Plants",
      "md",
      "2020-03-04",
      Buffer.byteLength(text),
    ],
    "file.cday = striptime(file.ctime) and file.mday = striptime(file.mtime)": true,
    "file.etags": ["#t", "#item", "#plant/fern", "#green"],
    "file.tags": ["#t", "#item", "#plant/fern", "#plant", "#green"],
    "[file.aliases, file.frontmatter.wait, file.starred, [[Other]].file.starred]": [
      ["Fern", "Café"],
      "3 days",
      false,
      true,
    ],
    "[file.inlinks, file.outlinks]": [
      ["[[Other.md]]"],
      ["[[Other.md#Top|Other > Top]]", "[[Other.md]]", "![[Other.md]]"],
    ],
    "string(file.day) + null": "4.3.2020\\-",
    "file.lists[0].text": "item [shared:: 2] #item ![[Other]]\nmore ^blk",
    'extract(file.lists[0], "task", "lineCount", "tags", "blockId", "annotated")': {
      task: false,
      lineCount: 2,
      tags: ["#item"],
      blockId: "blk",
      annotated: true,
    },
    "[meta(file.lists[0].link).subpath, meta(file.tasks[0].section).subpath]": ["blk", "Care daily"],
    "map(file.tasks, (t) => [t.line, t.parent, t.checked, t.completed, t.fullyCompleted, t.children.text])": [
      [19, 17, true, true, false, ["deeper"]],
      [20, 19, false, false, false, []],
      [21, null, true, false, false, []],
    ],
    "[file.tasks.own, file.tasks[0].completion, file.tasks[2].due.month]": [[3, null, null], "2021-01-02", 2],
  };
  expect(await answers(table)).toEqual(table);
});

const SHELF = {
  "A.md": '#book/sea [[B]] [[Gone]]\n\nrating:: 4\nby:: "x", "y"\n- [ ] a1\n- [x] a2 [rating:: 1]',
  "Café/B.md": '---\ntags: "book, old"\nrating: 9\nby: x\n---\n- [ ] b1',
  "Café/C.md": "---\nbroken: [\n---\n[[A]] #bookish",
  "Café.md": "",
  "Board.canvas": '{"nodes":[{"id":"1","type":"file","file":"A.md"}]}',
};

test("sources", async () => {
  const { answers, rows } = await queried(SHELF);
  const table = {
    '""': "A,Café,B,C",
    "#Book": "A,B",
    "#book/sea": "A",
    '"Café"': "B,C",
    '"cafe\u0301/"': "B,C",
    '"Café.md" or "Café/B"': "Café,B",
    '"B"': "",
    "[[]]": "C",
    "[[Gone]]": "A",
    "outgoing([[A]])": "B",
    "outgoing([[Gone]])": "",
    '#book and -"Café"': "A",
    '!(#book | "Café")': "Café",
    '#old or #bookish and "Café/C"': "C",
  };
  const names = async (source: string) => String(await rows(`LIST WITHOUT ID file.name FROM ${source}`));
  expect(await answers(table, names)).toEqual(table);
});

test("commands apply in the order written", async () => {
  const { answers, rows } = await queried(SHELF);
  const table = {
    "LIST rating LIMIT 1 SORT rating DESC": [["[[A.md]]", 4]],
    "LIST rating SORT rating DESC LIMIT 1": [["[[Café/B.md]]", 9]],
    "TABLE WITHOUT ID file.name SORT rating, file.name DESC": [["Café"], ["C"], ["A"], ["B"]],
    "TABLE sum(rows.rating) WHERE by FLATTEN by GROUP BY by": [
      ["x", 13],
      ["y", 4],
    ],
    "TABLE rows.key GROUP BY rating AS r WHERE r GROUP BY true": [[true, [4, 9]]],
    "TASK WHERE rating > 3": [
      ["a1", " "],
      ["b1", " "],
    ],
    "TASK WHERE !completed GROUP BY file.name SORT key DESC": [
      ["B", "b1", " "],
      ["A", "a1", " "],
    ],
    'CALENDAR date(2020-01-01) FROM "A"': [["[[A.md]]", "2020-01-01"]],
    '```dataview\nLIST // all\nFROM "A"\n```': [["[[A.md]]"]],
  };
  expect(await answers(table, rows)).toEqual(table);
});

test("a link to a name in another Unicode form gets no label", async () => {
  const { value } = await queried({ "A.md": "[[Caf\u00e9]]", "Cafe\u0301.md": "" });
  expect(await value("file.outlinks")).toEqual(["[[Cafe\u0301.md]]"]);
});
