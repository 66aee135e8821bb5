import type { FastifyInstance } from "fastify";
import type { Logger } from "pino";
import { errorCode, SetupError } from "../../base/errors.js";
import { isLoopbackHost } from "../../base/loopback.js";
import { drain } from "../../http/drain.js";
import { originOf } from "../settings/addresses.js";
import { LOCAL_PORTS, type Settings } from "../settings/schema.js";
import type { Variables } from "../settings/sources.js";
import { runningSummary } from "../summary.js";
import { openLocal } from "./open.js";

const STRONG_KEY_CHARS = 16;
const MAKE_KEY = "such as the output of `openssl rand -hex 24`";

/** Starts the private HTTP server: on the chosen port, else on the first free one of `usualPorts`. */
export async function startLocalHttp(settings: Settings, variables: Variables, log: Logger, usualPorts = LOCAL_PORTS) {
  const key = requireKey(settings, log);
  const layer = layerOf(settings);
  const { MCP_HTTP_HOST: host, MCP_HTTP_PORT: chosen } = settings;
  const { pipeline, caller, served, close } = await openLocal(settings, variables, log);
  try {
    const { MCP_ALLOWED_HOSTS: allowedHosts, MCP_ALLOWED_ORIGINS: allowedOrigins } = settings;
    const { buildLocalApp } = await import("../../http/local/app.js");
    const app = await buildLocalApp({ pipeline, caller, key, host, allowedHosts, allowedOrigins, layer }, log);
    const url = originOf(host, await listenOnFirstFree(app, host, chosen ? [chosen] : usualPorts));
    const summary = runningSummary(settings, served, caller.scopes, [
      ["Connect to", `${url}/mcp, with MCP_AUTH_KEY as a Bearer token`],
      ...(layer
        ? [
            ["Actions", url + layer.actions],
            ["Manifest", url + layer.manifest],
          ]
        : []),
    ]).join("\n");
    return { url, summary, stop: () => drain(app).then(close) };
  } catch (error) {
    await close();
    throw error;
  }
}

function layerOf({ CHATGPT_LAYER_ENABLED, CHATGPT_ACTIONS_PATH: actions, CHATGPT_MANIFEST_PATH: manifest }: Settings) {
  if (!CHATGPT_LAYER_ENABLED) return undefined;
  if (actions === manifest) throw new SetupError("CHATGPT_ACTIONS_PATH and CHATGPT_MANIFEST_PATH have to differ.");
  return { actions, manifest };
}

/** The predecessors took a key of any length, so a short one still serves, but only on this computer. */
function requireKey(settings: Settings, log: Logger): string {
  const { MCP_AUTH_KEY: key, MCP_HTTP_HOST, MCP_ALLOWED_HOSTS, MCP_ALLOWED_ORIGINS } = settings;
  if (key === undefined) throw new SetupError(`The HTTP server needs a key. Set MCP_AUTH_KEY to one ${MAKE_KEY}.`);
  if (key.length >= STRONG_KEY_CHARS) return key;
  const advice = `MCP_AUTH_KEY should have at least ${STRONG_KEY_CHARS} characters, ${MAKE_KEY}.`;
  const isLoopback = isLoopbackHost(MCP_HTTP_HOST) || MCP_HTTP_HOST === "::1";
  if (!isLoopback || MCP_ALLOWED_HOSTS.length > 0 || MCP_ALLOWED_ORIGINS.includes("*"))
    throw new SetupError(`Other computers or web pages could guess the key. ${advice}`);
  log.warn({ advice }, "the key is short");
  return key;
}

async function listenOnFirstFree(app: FastifyInstance, host: string, ports: number[]): Promise<number> {
  await app.ready();
  for (const port of ports) {
    try {
      await app.listen({ host, port });
      if (port !== ports[0]) app.log.warn({ port, usual: ports[0] }, "the usual port is in use, so this is on another");
      return port;
    } catch (error) {
      if (errorCode(error) === "EADDRINUSE") continue;
      const advice = "Check MCP_HTTP_HOST and MCP_HTTP_PORT.";
      throw new SetupError(`Cannot listen on ${host} port ${port} (${errorCode(error)}). ${advice}`);
    }
  }
  const taken = ports.length > 1 ? `Ports ${ports.join(", ")} are` : `Port ${ports[0]} is`;
  throw new SetupError(`${taken} already in use. Stop what is listening there, or set MCP_HTTP_PORT to another.`);
}
