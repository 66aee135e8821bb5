import type { Entry } from "../../vault/access.js";

const MAX_PATHS = 50;
/** As JSON. A write's whole result has 29,000 characters, and may hold two lists beside the unreadable notes. */
const MAX_CHARS = 5000;

/** The first of these paths, or nothing if there are none. */
export function listed(paths: string[]): string[] | undefined {
  let size = 0;
  const first = paths.slice(0, MAX_PATHS).filter((path) => {
    size += JSON.stringify(path).length;
    return size <= MAX_CHARS;
  });
  return first.length > 0 ? first : undefined;
}

export const shownPath = ({ kind, path }: Entry) => (kind === "folder" ? `${path}/` : path);
