import { closeSync, openSync, statSync, truncateSync, writeFileSync, writeSync } from "node:fs";

const PAGE = 4096;

/** In place, as a failing disk or a careless copy would, so a process that has the file open meets it too. */
function overwritePages(file: string, from: number, to = statSync(file).size / PAGE): void {
  const fd = openSync(file, "r+");
  writeSync(fd, Buffer.alloc((to - from) * PAGE, "junk"), 0, undefined, from * PAGE);
  closeSync(fd);
}

export const DAMAGE = {
  "full of garbage": (file: string) => writeFileSync(file, "not a database".repeat(1000)),
  "cut in half": (file: string) => truncateSync(file, statSync(file).size / 2),
  "cut to nothing": (file: string) => truncateSync(file, 0),
  "overwritten after its first page": (file: string) => overwritePages(file, 1),
  "overwritten in two pages": (file: string) => overwritePages(file, 1, 3),
};

export type Damage = keyof typeof DAMAGE;
