import { READ } from "../../base/scopes.js";
import { defineAction, inputOf, shortText } from "../action.js";
import { documentOutput, excerpt, maxChars, noteDocument } from "../document.js";

export const latestNote = defineAction({
  name: "latest_note",
  title: "Read the latest note",
  description: "Read the most recently changed note. For today's daily note, fetch @daily instead.",
  scope: READ,
  idempotent: true,
  input: inputOf({ searchInPath: shortText.optional().describe("Only this folder"), maxChars }),
  output: documentOutput,
  target: (input) => input.searchInPath,
  async run(input, context) {
    const { note, gaps } = await context.vault.latestNote(input.searchInPath && context.address(input.searchInPath));
    const part = excerpt(context.noteId(note.path), note.text, input);
    const document = noteDocument(context, note, part);
    return { ...document, data: { ...document.data, ...gaps } };
  },
});
