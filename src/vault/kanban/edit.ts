import { resolveAddress } from "../address.js";
import { parseNote } from "../note/parse.js";
import { renderFrontmatter } from "../properties/render.js";
import type { Draft } from "../writes/draft.js";
import { readBoard } from "./board.js";
import { type BoardOperation, editBoardText } from "./operations.js";
import { loadBoardSettings } from "./settings.js";

export async function editBoard(
  draft: Draft,
  address: string,
  operations: BoardOperation[],
  { createIfMissing, revision }: { createIfMissing?: boolean; revision?: string },
) {
  if (!createIfMissing && !(await resolveAddress(draft.access, address)).note) {
    throw await draft.access.notFound(address, "Use search to find it, or set createIfMissing and use add_column.");
  }
  const note = await draft.open(address, { revision, create: createIfMissing ? "always" : "never" });
  const board = readBoard(parseNote(note.text || renderFrontmatter({ "kanban-plugin": "board" })));
  const settings = await loadBoardSettings(draft.access.readConfig, board);
  const { text, touched } = editBoardText(board, operations, note.path, settings);
  return { ...note.save(text), touched };
}
