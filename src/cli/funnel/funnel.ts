import { SetupError } from "../../base/errors.js";
import { prefixOf } from "../../base/routes.js";
import type { Tell } from "../owner/output.js";
import type { Settings } from "../settings/schema.js";
import { facadeOrigin, leadsToFacade, probeFacade } from "./facade-address.js";
import { checkRoomForFacade, facadeMounts } from "./mounts.js";
import { publishMount, readNodeName, readSite, removalCommand, removeMount } from "./tailscale.js";

interface FunnelSettings {
  port: number;
  host: string;
  /** Only if the owner set one. It may have a path, and has no trailing slash. */
  publicUrl?: string;
}

export function funnelSettingsOf(settings: Settings): FunnelSettings {
  const { CHATGPT_FACADE_HOST: host, CHATGPT_FACADE_PORT: port, CHATGPT_FACADE_PUBLIC_URL: publicUrl } = settings;
  return { host, port, publicUrl };
}

/** Publishes the facade, and nothing else. Every check comes before the first change, and running it again is safe. */
export async function funnelOn(settings: FunnelSettings, tell: Tell): Promise<void> {
  const nodeName = await readNodeName();
  const nodeUrl = `https://${nodeName}`;
  const prefix = prefixOf(settings.publicUrl ?? nodeUrl);
  const publicUrl = nodeUrl + prefix;
  if (settings.publicUrl !== publicUrl) {
    throw new SetupError(
      "The public URL has to be this machine's Tailscale name. Run vaultgate setup, or put this line in .env, " +
        `restart Vaultgate and try again: CHATGPT_FACADE_PUBLIC_URL=${publicUrl}`,
    );
  }

  const origin = facadeOrigin(settings);
  const isRunning = await probeFacade(origin, publicUrl);
  checkRoomForFacade(await readSite(nodeName), origin, prefix);

  for (const mount of facadeMounts(origin, prefix)) {
    await publishMount(mount, (link) => {
      if (!link.startsWith(nodeUrl)) tell(`Your tailnet has to allow Funnel first. Open ${link}`);
    });
    const site = await readSite(nodeName);
    if (!site.isPublic || !site.mounts.some((made) => made.path === mount.path && leadsToFacade(made, origin))) {
      throw new SetupError("Tailscale did not turn Funnel on. Allow Funnel for this machine, then try again.");
    }
  }

  tell(`Funnel is on: ${publicUrl} leads to ${origin}.`);
  if (!isRunning) tell('Vaultgate is not running yet. Start it with "vaultgate serve".');
  tell(`Paste this URL into ChatGPT or Claude: ${publicUrl}/mcp`);
}

/** Goes by where mounts lead, so it works after the public URL was changed or unset. */
export async function funnelOff(settings: FunnelSettings, tell: Tell): Promise<void> {
  const nodeName = await readNodeName();
  const origin = facadeOrigin(settings);
  const site = await readSite(nodeName);
  const ours = site.mounts.filter((mount) => leadsToFacade(mount, origin));
  for (const mount of ours) {
    await removeMount(mount);
    tell(`Removed https://${nodeName}${mount.path}`);
  }
  if (site.isHeldInForeground) {
    throw new SetupError('A "tailscale serve" or "funnel" in another terminal holds port 443. Stop it there.');
  }
  for (const route of (await readSite(nodeName)).routes) {
    if (route.isPublic && leadsToFacade(route, origin))
      throw new SetupError(`${route.url} still leads to Vaultgate. Remove it with "${removalCommand(route)}".`);
  }
  tell(`Nothing at https://${nodeName} leads to ${origin}${ours.length > 0 ? " any more" : ""}.`);
}
