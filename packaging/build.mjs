// Node takes longer to find and open several hundred modules than to run them. So after tsc has compiled everything,
// the command and the index's threads are replaced by bundles. The library stays as tsc wrote it.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";

const ENTRIES = ["cli/main", "vault/index/worker", "vault/index/intake/reader"];
/** As deep as dist/base, since `packagePath` finds the package from its own file. */
const CHUNKS = "chunks";
/** What every start loads. Native addons, and libraries that load on first use, stay in node_modules. */
const BUNDLED = /^(@modelcontextprotocol\/server|@fastify\/[^/]+|fastify|markdown-it|pino|zod)(\/|$)/;

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const packageOf = (file) => /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(file)?.[0];

function noticeOf(folder) {
  const { name, version, license } = readJson(join(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

const notices = {
  name: "notices",
  generateBundle(_options, bundle) {
    const folders = new Set(
      Object.values(bundle).flatMap(({ moduleIds }) => moduleIds.flatMap((id) => packageOf(id) ?? [])),
    );
    const source = `${[...folders]
      .sort()
      .map(noticeOf)
      .join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source });
  },
};

rmSync(join("dist", CHUNKS), { recursive: true, force: true });
await build({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  platform: "node",
  // What a bundled package imports is bundled with it, since it need not be installed within reach of dist.
  external: (id, importer, isResolved) =>
    !isResolved && /^[@a-z]/.test(id) && importer !== undefined && !packageOf(importer) && !BUNDLED.test(id),
  plugins: [notices],
  // Nothing is minified, so a stack trace names the functions, and a comment above each names its source file.
  output: { dir: "dist", chunkFileNames: `${CHUNKS}/[name]-[hash].js`, minifyInternalExports: false },
});
