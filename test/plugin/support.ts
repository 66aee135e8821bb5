import { connected } from "../support/caller.js";
import { type StandInOptions, standInPlugin } from "../support/plugin.js";
import { type Files, makeVault } from "../support/vault.js";

/** A facade whose vault is behind a stand-in plugin. */
export async function behindPlugin(files: Files, options: StandInOptions = {}, more: Record<string, string> = {}) {
  const vault = makeVault(files);
  const plugin = await standInPlugin(vault, options);
  const env = { CHATGPT_FACADE_TOOLSETS: "all", ...more };
  const facade = await connected({}, { vault, plugin, env });

  async function restart(changed: Record<string, string> = {}) {
    await facade.stop();
    return connected({}, { vault, plugin, stateDir: facade.stateDir, env: { ...env, ...changed } });
  }
  return { ...facade, plugin, restart };
}

export const IMPATIENT = { OBSIDIAN_TIMEOUT_SECONDS: "0.5" };
