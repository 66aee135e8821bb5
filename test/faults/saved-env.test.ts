import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { callerOf } from "../support/caller.js";
import { vaultgate } from "../support/command.js";
import { planFacade } from "../support/facade.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

const FILES = { "Open.md": "moss", "Work/new hires/A.md": "moss", "Café/B.md": "moss", "#diary/C.md": "moss" };
const VAULT = "OBSIDIAN_VAULT_PATH";
const HIDDEN = "VAULTGATE_HIDDEN_FOLDERS";

/** `{}` stands for the vault's folder, which has a space in its name. */
async function visibleWith(text: string): Promise<string[]> {
  const [vault, home] = [makeVault(FILES), temporaryFolder()];
  const { url, variables } = await planFacade({ vault });
  writeFileSync(join(home, ".env"), text.replace("{}", vault.root));
  await vaultgate(["serve"], { ...variables, [VAULT]: "" }, home).running();
  return (await (await callerOf(url)).found("moss")).sort();
}

test.each([
  ["a BOM and CRLF", `\ufeff${HIDDEN}=Work/new hires,Café\r\n${VAULT}={}\r\n`],
  ["odd spacing", `  export ${VAULT} = {}/ \n \n\t${HIDDEN} =\t/Work/new hires/ , Café ,`],
  ["quotes and comments", `${VAULT}="{}" # mine\n${HIDDEN}='Work/new hires,Café' # private\n`],
  ["bare values and comments", `${VAULT}={} # mine\n${HIDDEN}=Work/new hires,Café # private\n`],
  ["folders in another case and Unicode form", `${VAULT}={}\n${HIDDEN}=work/NEW hires,cafe\u0301`],
  ["a Windows path", `${VAULT}={}\n${HIDDEN}=Work\\new hires,Café`],
])("a .env with %s serves its vault and hides its folders", async (_, text) => {
  expect(await visibleWith(text)).toEqual(["#diary/C.md", "Open.md"]);
});

test.each([
  ["a Windows path in double quotes", `${HIDDEN}="Work\\new hires,Café,#diary"`],
  ["a name in lower case", `${HIDDEN.toLowerCase()}='Work/new hires,Café,#diary'`],
  ["a # inside a bare value", `${HIDDEN}=Work/new hires,Café,#diary # private`],
])("a .env with %s hides all its folders", async (_, line) => {
  expect(await visibleWith(`${VAULT}={}\n${line}\n`)).toEqual(["Open.md"]);
});
