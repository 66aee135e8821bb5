import { readBoard } from "../kanban/board.js";
import { type BoardOperation, editBoardText } from "../kanban/operations.js";
import { loadBoardSettings } from "../kanban/settings.js";
import { parseNote } from "../note/parse.js";
import type { Draft } from "../writes/draft.js";

export async function editBoard(draft: Draft, address: string, operations: BoardOperation[], revision?: string) {
  const note = await draft.open(address, { revision, create: "never" });
  const board = readBoard(parseNote(note.text));
  const settings = await loadBoardSettings(draft.access.readConfig, board);
  const { text, touched } = editBoardText(board, operations, note.path, settings);
  return { ...note.save(text), touched };
}
