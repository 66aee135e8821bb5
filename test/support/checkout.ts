import { cpSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "../../src/base/package.js";
import { temporaryFolder } from "./vault.js";

/** The project with its packages but unbuilt, for commands that must not build under the other tests' feet. */
export function copyCheckout(): string {
  const checkout = temporaryFolder();
  const filter = (path: string) => !["node_modules", ".git", ".env", "dist"].includes(basename(path));
  cpSync(packagePath("."), checkout, { recursive: true, filter });
  symlinkSync(packagePath("node_modules"), join(checkout, "node_modules"), "junction");
  return checkout;
}
