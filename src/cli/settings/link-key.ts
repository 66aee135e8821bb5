import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placePrivateFile } from "../../base/private-files.js";
import { randomSecret } from "../../base/secrets.js";

/** The key behind the vault tags in results' URLs. It is not the admin secret, so rotating that breaks no link. */
export function ensureLinkKey(stateDir: string): string {
  const file = join(stateDir, "link-key");
  const stored = () => (existsSync(file) ? readFileSync(file, "utf8").trim() : "");
  if (stored() === "") {
    const fill = (draft: string) => writeFileSync(draft, `${randomSecret()}\n`, { flush: true });
    placePrivateFile(file, fill, { replace: existsSync(file) });
  }
  return stored();
}
