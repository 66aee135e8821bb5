import { READ } from "../../base/scopes.js";
import type { Prompt } from "../offers.js";

const weeklyReview: Prompt = {
  name: "weekly-review",
  title: "Review my week",
  description: "Sum up a week's notes and tasks, and see what is due next.",
  scope: READ,
  arguments: [
    { name: "week", description: "this-week (the default), last-week, or a span such as 2027-01-04..2027-01-10" },
  ],
  text: ({ week = "this-week" }) => `Review my week from my Obsidian notes. The week is ${JSON.stringify(week)}.

1. List what I finished: \`task_query\` with \`status\` completed and the week as \`dateRange\`. Its answer gives the
   week's first and last day.
2. Read that week's daily notes: \`fetch\` with the \`id\` @daily:FIRST..LAST. There may be none.
3. See what else I worked on: \`list_notes\` with \`recursive\` on, \`sort\` modified and the first day as
   \`modifiedSince\`. Read only what looks important.
4. List what is open: \`task_query\` with \`dateRange\` overdue, and again for the seven days after the week.

Then tell me briefly what got done, what slipped, what kept coming up, and the three things that matter most next.
Link the notes you draw on. Change nothing unless I ask.`,
};

const pickVault: Prompt = {
  name: "pick-vault",
  title: "Choose a vault",
  description: "See which vaults there are, and choose the one to work in.",
  scope: READ,
  arguments: [{ name: "hint", description: "Part of the vault's name" }],
  text: ({
    hint,
  }) => `Help me choose which Obsidian vault to work in.${hint ? ` I mean the one like ${JSON.stringify(hint)}.` : ""}

Call \`list_notes\` with \`limit\` 1: its answer lists the vaults. If it is clear which I mean, take that one.
Otherwise show me their names and ask.

If you have \`select_vault\`, call it for that vault. If not, pass the vault's id as \`vault\` in every later call.
Tell me which vault you are using.`,
};

export const prompts = [weeklyReview, pickVault];
