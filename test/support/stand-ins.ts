import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/base/package.js";
import { temporaryFolder } from "./vault.js";

export const NAME = "laptop.example.ts.net";
export const KEY = `${NAME}:443`;

/** Gives an environment whose PATH has these commands and no others, so the machine's own can never be run. */
export function standIns(script: string, commands: string[]) {
  const folder = temporaryFolder();
  for (const command of commands) {
    const line = `STAND_IN_AS=${command} NODE_OPTIONS= exec "$STAND_IN_NODE" "$STAND_IN" "$@"`;
    writeFileSync(join(folder, command), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }
  const stateFile = join(folder, "state.json");
  const STAND_IN = packagePath(`test/support/${script}`);
  return {
    folder,
    stateFile,
    env: { PATH: folder, STAND_IN, STAND_IN_NODE: process.execPath, STAND_IN_STATE: stateFile },
  };
}

export function standInTailscale() {
  const made = standIns("tailscale-stand-in.mjs", ["tailscale"]);
  function setTailscale(state: object): void {
    writeFileSync(made.stateFile, JSON.stringify({ name: NAME, backend: "Running", config: null, ...state }));
  }
  setTailscale({});
  return { ...made, setTailscale };
}

/** Tailscale's configuration, with these mounts on port 443. */
export function serving(handlers: object, reach: "public" | "tailnet") {
  return { Web: { [KEY]: { Handlers: handlers } }, AllowFunnel: reach === "public" ? { [KEY]: true } : {} };
}
