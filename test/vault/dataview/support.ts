import { onTestFinished } from "vitest";
import { loadQuerySettings } from "../../../src/vault/dataview/settings.js";
import { openVaults, VaultError } from "../../../src/vault/library.js";
import { type Files, makeVault, temporaryFolder } from "../../support/vault.js";

/** A vault of `files`, whose queries stand in the first. */
export async function queried(files: Files) {
  const vault = makeVault(files);
  const opened = await openVaults({ vaults: [{ id: "v", path: vault.root }], stateDir: temporaryFolder() });
  onTestFinished(() => opened.close());
  const [origin] = Object.keys(files);

  /** The rows, or the refusal as `code: message`. */
  async function rows(query: string) {
    const view = opened.within().view();
    const settings = await view.withAccess((access) => loadQuerySettings(access.readConfig));
    const request = { query, origin, settings, offset: 0, limit: 100, maxChars: 48_000 };
    try {
      const answer = await view.ask(undefined, (call, area) => call("dataview", area, request));
      return answer.rows.map(({ cells }) => cells);
    } catch (error) {
      if (error instanceof VaultError) return `${error.code}: ${error.message}`;
      throw error;
    }
  }

  async function value(expression: string) {
    const found = await rows(`TABLE WITHOUT ID\n${expression}\nFROM "${origin}"`);
    return typeof found === "string" ? found : found[0]?.[0];
  }

  /** The table's keys with what `ask` gives for each, to compare with the table itself. */
  async function answers(table: Record<string, unknown>, ask: (text: string) => Promise<unknown> = value) {
    return Object.fromEntries(await Promise.all(Object.keys(table).map(async (key) => [key, await ask(key)])));
  }

  return { rows, value, answers };
}
