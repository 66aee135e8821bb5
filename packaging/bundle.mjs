// Makes an MCP Bundle from the built checkout. SQLite is compiled for one system and one major version of Node.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PACKER = "@anthropic-ai/mcpb@2.1.2";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const { version, files } = readJson("package.json");
const major = process.versions.node.split(".")[0];
const name = `vaultgate-${version}-${process.platform}-${process.arch}-node${major}.mcpb`;
const stage = mkdtempSync(join(tmpdir(), "vaultgate-bundle-"));
const run = (command) => execSync(command, { cwd: stage, stdio: ["ignore", "ignore", "inherit"] });

try {
  const shipped = ["package.json", "package-lock.json", "LICENSE", ...files.filter((entry) => !entry.startsWith("!"))];
  for (const entry of shipped) cpSync(entry, join(stage, entry), { recursive: true });
  run("npm ci --omit=dev --ignore-scripts");
  const addon = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
  cpSync(addon, join(stage, addon));
  rmSync(join(stage, "node_modules/better-sqlite3/deps"), { recursive: true });
  const compatibility = { platforms: [process.platform], runtimes: { node: `^${major}` } };
  const manifest = { ...readJson("packaging/manifest.json"), version, compatibility };
  writeFileSync(join(stage, "manifest.json"), JSON.stringify(manifest, null, 2));
  run(`npx --yes ${PACKER} pack . ${name}`);
  cpSync(join(stage, name), name);
  console.log(name);
} finally {
  rmSync(stage, { recursive: true });
}
