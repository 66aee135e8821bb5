import { once } from "node:events";
import { createServer } from "node:net";
import type { Logger } from "pino";
import { offersOf } from "../actions/catalog.js";
import { tagVaults, webUrls } from "../actions/note-urls.js";
import { actionPipeline } from "../actions/pipeline/pipeline.js";
import { errorCode, SetupError } from "../base/errors.js";
import { drain } from "../http/drain.js";
import { type OAuthSeams, openAuthorizationServer } from "../oauth/server.js";
import { openServedCore, storePathOf } from "./core.js";
import { indexProgress } from "./progress.js";
import { publicUrlOf } from "./settings/addresses.js";
import { ensureAdminSecret } from "./settings/admin-secret.js";
import { ensureLinkKey } from "./settings/link-key.js";
import type { Settings } from "./settings/schema.js";
import { checkAnswering, checkReachable, type NamedVault } from "./settings/vaults.js";

type Address = { host: string; port: number };

/** Wires the facade together and listens. Whatever was opened is closed again if that fails. */
export async function startFacade(settings: Settings, named: NamedVault[], log: Logger, seams?: OAuthSeams) {
  const checked = settings.CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK ? [] : named;
  checked.forEach(checkReachable);
  const publicUrl = publicUrlOf(settings);
  const address = { host: settings.CHATGPT_FACADE_HOST, port: settings.CHATGPT_FACADE_PORT };
  await checkCanListen(address);
  // What is on the owner's screen is no hosted client's business.
  const served = named.map((vault) => ({ ...vault, withoutApp: true }));
  const core = await openServedCore(settings, served, { log, onIndexProgress: indexProgress(log) });
  const closers: (() => unknown)[] = [core.vaults.close];
  async function stop(): Promise<void> {
    for (const close of closers.splice(0).reverse()) await close();
  }

  try {
    for (const vault of checked) await checkAnswering(vault, core.vaults);
    const scopes = settings.CHATGPT_FACADE_SCOPES;
    ensureAdminSecret(settings);
    const oauthSettings = {
      publicUrl,
      adminSecret: () => ensureAdminSecret(settings),
      scopes,
      storePath: storePathOf(settings),
      tokenTtlSeconds: settings.CHATGPT_FACADE_TOKEN_TTL_SECONDS,
      refreshTokenTtlSeconds: settings.CHATGPT_FACADE_REFRESH_TOKEN_TTL_SECONDS,
      refreshGraceSeconds: settings.CHATGPT_FACADE_REFRESH_GRACE_SECONDS,
    };
    const oauth = openAuthorizationServer(oauthSettings, log, seams);
    closers.push(() => oauth.close());
    const { CHATGPT_FACADE_RATE_LIMIT: callsPerMinute, CHATGPT_FACADE_TOOLSETS: toolsets } = settings;
    const taggedVaults = tagVaults(core.vaults.within().list, ensureLinkKey(settings.VAULTGATE_STATE_DIR));
    const noteUrl = webUrls(publicUrl, taggedVaults);
    const pipeline = actionPipeline({ ...core, ...(await offersOf(toolsets)), scopes, noteUrl, callsPerMinute });
    const allowedOrigins = settings.MCP_ALLOWED_ORIGINS;
    // This loads while the index threads start.
    const { buildApp } = await import("../http/app.js");
    const app = await buildApp({ ...core, pipeline, oauth, publicUrl, taggedVaults, toolsets, allowedOrigins }, log);
    closers.push(() => drain(app));
    await app.ready();
    await app.listen(address).catch((error) => refuseAddress(error, address));
    return { publicUrl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Finding out now that the port is taken spares the vaults and the log a start that cannot succeed. */
async function checkCanListen(address: Address): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(address);
  await once(probe, "listening").catch((error) => refuseAddress(error, address));
  await once(probe.close(), "close");
}

function refuseAddress(error: unknown, { host, port }: Address): never {
  const code = errorCode(error);
  throw new SetupError(
    code === "EADDRINUSE"
      ? `Port ${port} is already in use. Stop the program that has it, or set CHATGPT_FACADE_PORT to another.`
      : `Cannot listen on ${host} port ${port} (${code}). Check CHATGPT_FACADE_HOST and CHATGPT_FACADE_PORT.`,
  );
}
