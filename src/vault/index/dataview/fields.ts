import type { Database } from "../../../base/database.js";
import type { Library } from "../../dataview/library.js";
import { SHORTHAND_NAMES } from "../../dataview/note-parts.js";
import { remembered } from "../../dataview/values.js";
import { canonicalKey } from "../../note/fields.js";
import { statementsOf } from "../database.js";
import { factsOf } from "../facts.js";

/** A larger note may have more fields, or longer keys, than the index holds. */
const MAX_KNOWN_BYTES = 30_000;
const MAX_KNOWN_NAME = 100;
const MAX_NAMES = 50;

/** The same for all the keys that a name can stand for. How Σ is lowered depends on what follows it. */
const looseKey = (key: string) => canonicalKey(key).replaceAll("ς", "σ");

/** Gives, for one query, what the index knows of which notes have a field. Most fields are in few notes. */
export function fieldFinder(db: Database): () => Library["mayHave"] {
  const statement = statementsOf(db);
  const facts = factsOf(db);
  let known: ReturnType<typeof nothingKnown> | undefined;

  function nothingKnown(change: number) {
    let keys: string[] | undefined;
    const holders = (isInline: number) =>
      remembered((name) => {
        keys ??= statement<string>("SELECT DISTINCT key FROM properties").pluck().all();
        const wanted = looseKey(name);
        const paths = statement<string>(`
          SELECT path FROM notes WHERE id IN (SELECT note_id FROM properties WHERE key = ? AND is_inline = ?)`).pluck();
        return new Set(keys.filter((key) => loose(key) === wanted).flatMap((key) => paths.all(key, isInline)));
      });
    const loose = remembered(looseKey);
    return { change, names: new Set<string>(), properties: holders(0), inline: holders(1) };
  }

  return () => {
    const change = facts.get("change");
    const current = known?.change === change && known.names.size < MAX_NAMES ? known : nothingKnown(change);
    known = current;
    return ({ path, size }, part, name) => {
      if (size > MAX_KNOWN_BYTES || name.length > MAX_KNOWN_NAME) return true;
      if (part === "inline" && SHORTHAND_NAMES.has(name)) return true;
      if (current.names.size < MAX_NAMES) current.names.add(name);
      return !current.names.has(name) || current[part](name).has(path);
    };
  };
}
