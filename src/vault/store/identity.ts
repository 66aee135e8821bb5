import { statSync } from "node:fs";

/** Tells a folder from another that has taken its name, such as the bare mount point of its drive. */
export function identityOf(folder: string): string {
  const { dev, ino } = statSync(folder, { bigint: true });
  return `${dev}:${ino}`;
}
