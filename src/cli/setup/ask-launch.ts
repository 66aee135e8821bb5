import { SetupError } from "../../base/errors.js";
import { funnelOn, funnelSettingsOf } from "../funnel/funnel.js";
import { funnelStatus } from "../funnel/status.js";
import { tell } from "../owner/output.js";
import { installService, restartService, serviceStatus } from "../service/service.js";
import { localUrlOf } from "../settings/addresses.js";
import type { Settings } from "../settings/schema.js";
import { type Dialogue, fail } from "./dialogue.js";

interface Situation {
  /** Whether the public URL is this computer's Tailscale name. */
  isTailscale: boolean;
  hasChanged: boolean;
  funnel?: boolean;
  autostart?: boolean;
}

/** Asks about Funnel and the service. The function that it returns acts on that, and gives the steps that are left. */
export async function askLaunch({ confirm }: Dialogue, settings: Settings, situation: Situation) {
  const { isTailscale, hasChanged, funnel, autostart } = situation;
  const url = settings.CHATGPT_FACADE_PUBLIC_URL;
  const isPublished =
    isTailscale &&
    (await funnelStatus(settings).then(
      ({ gap }) => !gap,
      () => false,
    ));
  const service = await serviceStatus().catch(() => undefined);
  const isRunning = service?.state === "running";
  if (service?.folder && service.folder !== process.cwd())
    tell(`The service also reads ${service.folder}/.env, which wins over these answers. Run setup there to check it.`);

  const funnelQuestion = {
    flag: "--funnel",
    intro: ["Funnel lets anyone on the internet reach the sign-in page. Only your secret gets a client past it."],
    prompt: `Publish ${url} through Tailscale Funnel?`,
  };
  const publishes = isTailscale && !isPublished ? await confirm(funnelQuestion, funnel) : funnel;
  const serviceQuestion = { flag: "--autostart", prompt: "Run Vaultgate in the background, now and at each login?" };
  const isOffered = url !== undefined && !isRunning && process.platform !== "win32";
  const installs = isOffered ? await confirm(serviceQuestion, autostart) : autostart;
  // Until it restarts, the service shows what the owner has just hidden.
  const restarts = isRunning && hasChanged && autostart === undefined;

  return async (): Promise<string[]> => {
    const remaining: string[] = [];
    // The service comes first: Funnel refuses to publish a server that still has another public URL.
    if (installs || restarts) {
      const isUp = await attempt(installs ? installService(tell) : restartService(tell));
      if (!isUp) remaining.push("Get the service running: vaultgate service status says what is wrong.");
    } else if (!isRunning) remaining.push("Start Vaultgate: vaultgate serve, or vaultgate service install.");
    else if (hasChanged) tell("The service keeps its old settings until you run vaultgate service restart.");

    const isOn = publishes ? await attempt(funnelOn(funnelSettingsOf(settings), tell)) : isPublished;
    if (!isOn)
      remaining.push(isTailscale ? "Publish it: vaultgate funnel on." : `Have ${url} lead to ${localUrlOf(settings)}.`);
    return remaining;
  };
}

/** The answers are saved by now, so a step that fails does not keep the others, or the instructions, from the owner. */
async function attempt(step: Promise<void>): Promise<boolean> {
  try {
    await step;
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    fail(error.message);
    return false;
  }
}
