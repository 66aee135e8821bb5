import { once } from "node:events";
import { accessSync, constants, mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { FastifyInstance } from "fastify";
import type { Logger } from "pino";
import { asWriteLog } from "../actions/pipeline/audit.js";
import { actionPipeline } from "../actions/pipeline/pipeline.js";
import { auditLog } from "../audit/log.js";
import { errorCode, errorMessage, SetupError } from "../base/errors.js";
import { buildApp } from "../http/app.js";
import { type OAuthSeams, openAuthorizationServer } from "../oauth/server.js";
import { openVaults } from "../vault/vaults.js";
import { publicUrlOf } from "./settings/addresses.js";
import { ensureAdminSecret } from "./settings/admin-secret.js";
import type { Settings } from "./settings/schema.js";
import { checkOutsideVaults, checkReachable, type NamedVault } from "./settings/vaults.js";

const SHUTDOWN_GRACE_MS = 5000;

type Address = { host: string; port: number };

/** Wires the facade together and listens. Whatever was opened is closed again if that fails. */
export async function startFacade(settings: Settings, named: NamedVault[], log: Logger, seams?: OAuthSeams) {
  if (!settings.CHATGPT_FACADE_SKIP_OBSIDIAN_CHECK) named.forEach(checkReachable);
  const publicUrl = publicUrlOf(settings);
  const address = { host: settings.CHATGPT_FACADE_HOST, port: settings.CHATGPT_FACADE_PORT };
  await checkCanListen(address);
  const scopes = settings.CHATGPT_FACADE_SCOPES;
  const { stateDir, storePath, audit } = await prepareState(settings, named);
  const adminSecret = ensureAdminSecret(settings);
  const closers: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const close of closers.splice(0).reverse()) await close();
  }

  try {
    const lifetimes = {
      tokenTtlSeconds: settings.CHATGPT_FACADE_TOKEN_TTL_SECONDS,
      refreshTokenTtlSeconds: settings.CHATGPT_FACADE_REFRESH_TOKEN_TTL_SECONDS,
      refreshGraceSeconds: settings.CHATGPT_FACADE_REFRESH_GRACE_SECONDS,
    };
    const oauth = openAuthorizationServer({ publicUrl, adminSecret, scopes, storePath, ...lifetimes }, log, seams);
    closers.push(() => oauth.close());
    const vaults = await openVaults({
      vaults: named,
      stateDir,
      persistIndex: settings.OBSIDIAN_ENABLE_CACHE,
      reconcileEveryMs: settings.OBSIDIAN_CACHE_REFRESH_INTERVAL_MIN * 60_000,
      writeLog: asWriteLog(audit),
      log,
    });
    closers.push(vaults.close);
    const callsPerMinute = settings.CHATGPT_FACADE_RATE_LIMIT;
    const pipeline = actionPipeline({ vaults, audit, scopes, publicUrl, callsPerMinute });
    const allowedOrigins = settings.MCP_ALLOWED_ORIGINS;
    const app = await buildApp({ pipeline, oauth, audit, publicUrl, adminSecret, allowedOrigins }, log);
    closers.push(() => drain(app));
    await app.ready();
    await app.listen(address).catch((error) => refuseAddress(error, address));
    return { publicUrl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function prepareState(settings: Settings, vaults: NamedVault[]) {
  const stateDir = settings.VAULTGATE_STATE_DIR;
  const storePath = settings.CHATGPT_FACADE_STORE_PATH ?? join(stateDir, "oauth.db");
  const auditPath = settings.CHATGPT_FACADE_AUDIT_PATH ?? join(stateDir, "audit.jsonl");
  checkOutsideVaults("VAULTGATE_STATE_DIR", stateDir, vaults);
  checkOutsideVaults("CHATGPT_FACADE_STORE_PATH", storePath, vaults);
  checkOutsideVaults("CHATGPT_FACADE_AUDIT_PATH", auditPath, vaults);
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
    accessSync(stateDir, constants.W_OK);
  } catch (error) {
    throw new SetupError(
      `Cannot write to the state folder ${stateDir} (${errorCode(error)}). Check VAULTGATE_STATE_DIR.`,
    );
  }
  const audit = auditLog(auditPath);
  await audit.checkWritable().catch((error) => {
    const reason = errorCode(error) ?? errorMessage(error);
    throw new SetupError(`Cannot write the audit log ${auditPath} (${reason}). Check CHATGPT_FACADE_AUDIT_PATH.`);
  });
  return { stateDir, storePath, audit };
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

/** Lets the calls under way finish. A client that merely holds a connection open does not hold up the stop. */
async function drain(app: FastifyInstance): Promise<void> {
  const sweep = setInterval(() => app.server.closeIdleConnections(), 50);
  const cutOff = setTimeout(() => app.server.closeAllConnections(), SHUTDOWN_GRACE_MS);
  await app.close();
  clearInterval(sweep);
  clearTimeout(cutOff);
}
