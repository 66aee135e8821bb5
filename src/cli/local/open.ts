import { offersOf } from "../../actions/catalog.js";
import { obsidianUrl } from "../../actions/note-urls.js";
import type { Log } from "../../base/log.js";
import { type Caller, READ, SCOPES } from "../../base/scopes.js";
import { openServedCore } from "../core.js";
import { indexProgress } from "../progress.js";
import { localVaults } from "../settings/discovery.js";
import type { Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { checkReachable } from "../settings/vaults.js";

/** The local server without its transport. Its one caller is the owner, within the folder settings. */
export async function openLocal(settings: Settings, variables: Variables, log: Log, { hasOneClient = false } = {}) {
  const { named, found } = localVaults(settings, variables, (problem) => log.warn({ problem }, "discovering vaults"));
  named.forEach(checkReachable);
  const served = [...named, ...found];
  const lazyIndex = found.length > 0;
  const core = await openServedCore(settings, served, { log, lazyIndex, onIndexProgress: indexProgress(log) });
  // Obsidian may list dozens of vaults. Each would cost a thread and a watcher, so they wait until a call needs them.
  for (const { id } of lazyIndex ? served.slice(0, named.length || 1) : []) {
    const wake = core.vaults
      .within()
      .view(id)
      .ask(undefined, async () => ({}));
    // The index logs its own failures.
    wake.catch(() => {});
  }

  // These load while the index threads start.
  const [{ actionPipeline }, { noteResource }, offers] = await Promise.all([
    import("../../actions/pipeline/pipeline.js"),
    import("../../actions/note-resource.js"),
    offersOf(settings.VAULTGATE_TOOLSETS),
  ]);
  const scopes = settings.VAULTGATE_READ_ONLY ? ([READ] as const) : SCOPES;
  const pipeline = actionPipeline({
    ...core,
    ...offers,
    resources: [noteResource, ...offers.resources],
    scopes,
    scopeSetting: "VAULTGATE_READ_ONLY",
    toolsetSetting: "VAULTGATE_TOOLSETS",
    noteUrl: obsidianUrl,
    callsPerMinute: 0,
    hasOneClient,
    isDefaultUnsettled: named.length === 0,
  });
  const caller: Caller = { clientId: "local", grantId: "local", scopes };
  return { pipeline, caller, served, close: core.vaults.close };
}
