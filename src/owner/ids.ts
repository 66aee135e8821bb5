import { VaultError } from "../vault/errors.js";

const MIN_PREFIX = 4;

/** As ids are shown. Any longer start works too, and a shorter one while it is unique. */
export const shortId = (id: string): string => id.slice(0, 8);

/** The one item whose id starts with what the owner typed. */
export function byIdPrefix<Item extends { id: string }>(
  items: Iterable<Item>,
  typed: string,
  kind: string,
  advice: string,
): Item {
  const prefix = typed.trim().toLowerCase();
  if (prefix.length < MIN_PREFIX)
    throw new VaultError("invalid_input", `Give at least the first ${MIN_PREFIX} characters of the ${kind}'s id.`);
  const matches: Item[] = [];
  for (const item of items) {
    if (item.id === prefix) return item;
    if (item.id.startsWith(prefix)) matches.push(item);
  }
  const [match, ...others] = matches;
  if (!match) throw new VaultError("not_found", `No ${kind} has an id that starts with ${prefix}. ${advice}`);
  if (others.length === 0) return match;
  const ids = matches.slice(0, 5).map(({ id }) => id);
  throw new VaultError(
    "ambiguous",
    `More than one ${kind} starts with ${prefix}. Give more of the id: ${ids.join(", ")}.`,
  );
}
