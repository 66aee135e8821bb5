// Preloaded into a server: a file named Evicted.md fails to read as one that iCloud has taken off the disk does.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

for (const [module, name] of [
  [fs, "readFileSync"],
  [fs.promises, "readFile"],
]) {
  const read = module[name];
  module[name] = (path, ...rest) => {
    if (String(path).endsWith("Evicted.md")) throw Object.assign(new Error("EDEADLK"), { code: "EDEADLK" });
    return read(path, ...rest);
  };
}
syncBuiltinESMExports();
