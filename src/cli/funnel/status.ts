import { isLoopbackHost } from "../../base/loopback.js";
import { prefixOf } from "../../base/routes.js";
import type { Problem } from "../problem.js";
import { LOCAL_PORTS, type Settings } from "../settings/schema.js";
import { facadeOrigin, leadsToFacade } from "./facade-address.js";
import { funnelSettingsOf } from "./funnel.js";
import { facadeMounts, reachesFacade } from "./mounts.js";
import { HTTPS_PORT, type Route, readNodeName, readSite, removalCommand, type Site } from "./tailscale.js";

/** Where the Local REST API plugin listens, unless its owner has moved it. */
const REST_PLUGIN_PORTS = [27_123, 27_124];
const TURN_ON = "Run vaultgate funnel on.";

interface FunnelStatus {
  nodeName: string;
  routes: (Route & { isFacade: boolean })[];
  /** Why the internet cannot reach the facade at its public URL through Funnel. */
  gap: Problem | undefined;
  /** What the internet can reach, and should not. */
  dangers: Problem[];
}

/** Asks Tailscale, since trying the name proves nothing here: MagicDNS answers it whether or not Funnel is on. */
export async function funnelStatus(settings: Settings): Promise<FunnelStatus> {
  const nodeName = await readNodeName();
  const site = await readSite(nodeName);
  const facade = funnelSettingsOf(settings);
  const origin = facadeOrigin(facade);
  const routes = site.routes.map((route) => ({ ...route, isFacade: leadsToFacade(route, origin) }));
  const dangers = routes.flatMap((route) => {
    const cause = route.isPublic && dangerOf(route, settings);
    return cause ? [{ cause, fix: `Run ${removalCommand(route)}` }] : [];
  });
  return { nodeName, routes, gap: gapOf(site, nodeName, origin, facade.publicUrl), dangers };
}

function gapOf(site: Site, nodeName: string, origin: string, publicUrl = ""): Problem | undefined {
  if (URL.parse(publicUrl)?.origin !== `https://${nodeName}`) {
    const cause = `The public URL is ${publicUrl || "not set"}, but this machine is https://${nodeName} in Tailscale.`;
    return { cause, fix: "Run vaultgate setup, or correct CHATGPT_FACADE_PUBLIC_URL." };
  }
  const prefix = prefixOf(publicUrl);
  const paths = [`${prefix}/mcp`, ...facadeMounts(origin, prefix).map(({ path }) => path)];
  const missed = paths.filter((path) => !reachesFacade(site, origin, path));
  if (missed.length === 0) return undefined;
  if (!site.routes.some(({ port, isPublic }) => isPublic && port === HTTPS_PORT)) {
    const cause = `Funnel is off, so ChatGPT and Claude cannot reach ${nodeName}, even if your own devices can.`;
    return { cause, fix: TURN_ON };
  }
  return { cause: `Funnel does not pass ${missed.join(", ")} on to Vaultgate at ${origin}.`, fix: TURN_ON };
}

function dangerOf(route: FunnelStatus["routes"][number], settings: Settings): string | undefined {
  if (route.isFacade) {
    if (!route.isRawTcp) return undefined;
    return `Funnel passes ${route.url} on as raw TCP, so a stranger's request for the console looks like yours.`;
  }
  const target = URL.parse(route.target ?? "");
  if (!target || !(isLoopbackHost(target.hostname) || target.hostname === settings.MCP_HTTP_HOST)) return undefined;
  const port = Number(target.port);
  const publishes = `Funnel publishes port ${port} at ${route.url}.`;
  if ((settings.MCP_HTTP_PORT ? [settings.MCP_HTTP_PORT] : LOCAL_PORTS).includes(port))
    return `${publishes} The private server (vaultgate mcp --http) uses that port, and only its key guards it.`;
  const addresses = [settings.OBSIDIAN_BASE_URL, ...settings.OBSIDIAN_VAULTS.flatMap(({ baseUrl }) => baseUrl ?? [])];
  if ([...REST_PLUGIN_PORTS, ...addresses.map((url) => Number(new URL(url).port || Number.NaN))].includes(port))
    return `${publishes} Obsidian's REST plugin uses that port, and only its key guards it.`;
  return undefined;
}
