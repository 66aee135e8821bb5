import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { packagePath, VERSION } from "../../src/base/package.js";
import type { Json } from "../support/caller.js";
import { copyCheckout } from "../support/checkout.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

const read = (file: string): Json => parse(readFileSync(packagePath(file), "utf8"));
const licenceOf = (name: string) => readFileSync(packagePath(`node_modules/${name}/LICENSE`), "utf8").trim();

/** What `npm pack` ships, in a project outside the checkout, beside the dependencies that it declares and no others. */
function installPacked(): string {
  const [checkout, project] = [copyCheckout(), temporaryFolder()];
  execSync(`npm pack --silent --ignore-scripts=false --pack-destination "${project}"`, { cwd: checkout });
  execFileSync("tar", ["xzf", `vaultgate-${VERSION}.tgz`], { cwd: project });
  for (const name of Object.keys(read("package.json").dependencies)) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(packagePath(`node_modules/${name}`), link, "junction");
  }
  renameSync(join(project, "package"), join(project, "node_modules/vaultgate"));
  return project;
}

/** Starts the command as a client would, and has it search a vault with a hidden folder. */
async function expectServes(cwd: string, launch: (vault: string) => { args: string[]; env: object }): Promise<void> {
  const { args, env } = launch(makeVault({ "A.md": "moss", "Private/B.md": "moss" }).root);
  const client = new Client({ name: "test", version: "0" });
  const variables = { ...env, VAULTGATE_STATE_DIR: temporaryFolder() };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: variables, cwd, stderr: "ignore" }),
  );
  onTestFinished(() => client.close());
  const { structuredContent } = await client.callTool({ name: "search", arguments: { query: "moss" } });
  expect(structuredContent).toMatchObject({ results: [{ id: "A.md" }] });
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("append_note");
}

test("the packed package starts as the bundle and Smithery say, and its library has types", async () => {
  const project = installPacked();
  const installed = join(project, "node_modules/vaultgate");
  const notices = readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["zod", "fastify"]) expect(notices).toContain(licenceOf(name));
  await expectServes(project, (vault) => {
    const values: Json = { __dirname: installed, vault, read_only: "true", hidden_folders: "Private" };
    const config = JSON.stringify(read("packaging/manifest.json").server.mcp_config);
    return JSON.parse(config, (_, value) =>
      typeof value === "string" ? value.replace(/\$\{(?:user_config\.)?(\w+)\}/, (_, name) => values[name]) : value,
    );
  });
  const commandOf = runInNewContext(read("smithery.yaml").startCommand.commandFunction);
  await expectServes(installed, (vaultPath) => commandOf({ vaultPath, readOnly: true, hiddenFolders: "Private" }));

  const program = `
    import { appendToNote, openVaults } from "vaultgate/vault";
    const [path = "", stateDir = ""] = process.argv.slice(2);
    const vaults = await openVaults({ vaults: [{ id: "default", path }], stateDir });
    const { result } = await vaults.within().view().write((draft) => appendToNote(draft, "A", { content: "fern" }));
    // @ts-expect-error: this would pass if the types were missing.
    result.path satisfies number;
    await vaults.close();`;
  writeFileSync(join(project, "use.mts"), program);
  const tsc = [packagePath("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "use.mts"];
  execFileSync(process.execPath, tsc, { cwd: project, stdio: "inherit" });
  const vault = makeVault({ "A.md": "moss\n" });
  execFileSync(process.execPath, ["use.mjs", vault.root, temporaryFolder()], { cwd: project });
  expect(vault.read("A.md")).toBe("moss\n\nfern\n");
}, 120_000);

test("the registry entry describes this version of this package", () => {
  const { name, mcpName } = read("package.json");
  const packages = [{ identifier: name, version: VERSION }];
  expect(read("server.json")).toMatchObject({ name: mcpName, version: VERSION, packages });
});
