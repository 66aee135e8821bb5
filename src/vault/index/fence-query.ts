import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import { type Fence, findFences, isInLanguage } from "../note/fences.js";
import { parseNote } from "../note/parse.js";
import { inArea } from "./conditions.js";
import { statementsOf } from "./database.js";
import { throughReader } from "./read-through.js";
import { bareTextReader } from "./texts.js";

/** More than fit in one result. */
const MOST_FENCES = 600;
const LONGEST_CODE = 1000;

export interface ListedFence extends Pick<Fence, "number" | "language" | "line" | "blockId" | "code"> {
  path: string;
  isCut: boolean;
}

/** Fences are seldom listed, so they are found in the stored texts when asked for. */
export function fenceLister(db: Database) {
  const prepared = statementsOf(db);
  const readThrough = throughReader(db, bareTextReader(db));

  return async (area: Area, { language, offset }: { language?: string; offset: number }) => {
    const { sql, values } = inArea(area);
    const paths = prepared<string>(
      `SELECT path FROM notes WHERE may_hold_fence AND (${sql}) ORDER BY folded_path, path`,
    )
      .pluck()
      .all(values);
    const word = language?.trim().toLowerCase() ?? "";
    const fences: ListedFence[] = [];
    let total = 0;
    for await (const batch of readThrough(paths)) {
      for (const { path, text } of batch) {
        const source = text.toString();
        const note = source.toLowerCase().includes(word) ? parseNote(source) : undefined;
        for (const fence of note?.isOutlined ? findFences(note) : []) {
          if (!isInLanguage(fence, language) || total++ < offset || fences.length === MOST_FENCES) continue;
          const code = fence.code.slice(0, LONGEST_CODE).toWellFormed();
          const { number, line, blockId } = fence;
          fences.push({
            path,
            number,
            language: fence.language,
            line,
            blockId,
            code,
            isCut: code.length < fence.code.length,
          });
        }
      }
    }
    return { fences, total };
  };
}
