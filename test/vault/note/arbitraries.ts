import fc from "fast-check";

export const RUNS = { seed: 20270115, numRuns: 2000 };

const FRAGMENTS = [
  ...["", "", "  ", "text", "more #tag", "# A", "## B", "### C", "---", "===", "key: value", "key: [", "🌱"],
  ...["- item", "- [ ] task", "\t- [x] child", "  - child", "1. one", "-", "    code", "text ^a", "- item ^b", "^c"],
  ...["> quote", "> [!note]", "> - [ ] quoted", ">", "| a | b |", "|---|---|"],
  ...["```", "~~~~", "%%", "$$", "<!--", "-->", "<div>", "<pre>", "<?", "`"],
];

/** Lines of Markdown in no sensible order, saved in any of the ways that editors save them. */
export const messyNote = fc
  .tuple(
    fc.constantFrom("", "\ufeff"),
    fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 16, size: "max" }),
    fc.constantFrom("\n", "\r\n"),
  )
  .map(([bom, lines, ending]) => bom + lines.join(ending));
