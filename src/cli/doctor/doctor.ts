import { requireSqlite } from "../../base/database.js";
import type { Loaded } from "../load-settings.js";
import { localUrlOf, publicUrlOf } from "../settings/addresses.js";
import { createWitness, type Witness } from "../witness.js";
import { checkSearch, checkTools } from "./calls.js";
import { type Check, checkOf, checkRunner, problemOf, type RunCheck } from "./checks.js";
import { checkChallenge, checkDocuments } from "./discovery.js";
import { checkPlugins, checkService, checkSettings, checkStateFolder, checkVaults } from "./machine.js";
import { checkAddress, checkFunnel, checkOwnerRoutes, isTailscaleName } from "./reach.js";
import { type Patience, wayTo } from "./requests.js";
import { checkRecentSignIns, checkServer } from "./server.js";
import { checkConsentPage, checkRefresh, checkSignIn } from "./sign-in.js";

/** A search waits this long for a first indexing. */
const INDEXING_SECONDS = 20;

/** Reports each check as it ends. One failure hides only the checks that depend on it. */
export async function doctor(onCheck: (check: Check) => void, patience: Patience): Promise<void> {
  const check = checkRunner(onCheck, patience.interruption);
  try {
    requireSqlite();
  } catch (error) {
    // Nearly every other check would fail for the same reason.
    return onCheck(checkOf("SQLite", { failures: [problemOf(error)] }));
  }
  const loaded = await check("Settings", true, checkSettings);
  await check("State folder", loaded, checkStateFolder);
  const found = await check("Vaults", loaded, checkVaults);
  await check("REST plugin", found?.vaults, checkPlugins);
  const service = await check("Service", true, checkService);
  if (!loaded) return;

  const witness = createWitness(loaded.settings);
  try {
    await walk(check, loaded, { witness, patience, isService: service?.isInstalled === true });
  } finally {
    const finding = await witness.remove().then(
      (wasNeeded) => (wasNeeded ? { detail: "its own grant and clients are removed" } : { isSkipped: true }),
      (error) => ({
        failures: [{ ...problemOf(error), fix: "If vaultgate grants lists vaultgate doctor, revoke it." }],
      }),
    );
    onCheck(checkOf("Clean-up", finding));
  }
}

interface Run {
  witness: Witness;
  patience: Patience;
  isService: boolean;
}

async function walk(check: RunCheck, loaded: Loaded, { witness, patience, isService }: Run): Promise<void> {
  const { settings } = loaded;
  const [localUrl, publicUrl] = [localUrlOf(settings), publicUrlOf(settings)];
  const restart = isService ? "Run vaultgate service restart." : "Restart vaultgate serve.";
  const local = wayTo(localUrl, isService ? restart : "Run vaultgate serve, or vaultgate service install.", patience);
  const mend = isTailscaleName(publicUrl)
    ? "Run vaultgate funnel on."
    : `Check that CHATGPT_FACADE_PUBLIC_URL is right, and that its proxy forwards to ${localUrl}.`;
  const way = wayTo(publicUrl, mend, patience);

  const server = await check("Server", true, () => checkServer(loaded, local, witness, restart));
  const funnel = await check("Funnel", settings, checkFunnel);
  await check("Public URL", true, () => checkAddress(publicUrl, funnel?.isOwnName === true, patience));
  const challenge = await check("Challenge", server && way, checkChallenge);
  const documents = await check("Discovery", challenge && way, () => checkDocuments(way, local));
  // From here on, the public URL is known to lead to this machine's facade.
  const consent = await check("Consent page", challenge && way, () => checkConsentPage(way, witness));
  const signedIn = await check("Sign-in", consent && server && documents?.server, (metadata) =>
    checkSignIn(metadata, { way, local, witness, adminSecret: server?.adminSecret ?? "" }),
  );
  const renewed = await check("Refresh", signedIn, (given) => checkRefresh(given, way));
  const token = (renewed ?? signedIn)?.tokens.access_token;
  const tools = await check("Tool list", token, (given) => checkTools(way, given));
  const slowWay = wayTo(publicUrl, mend, { ...patience, seconds: patience.seconds + INDEXING_SECONDS });
  await check("Search", tools && token, (given) => checkSearch(slowWay, given));
  await check("Admin routes", challenge, () =>
    new URL(publicUrl).port === `${settings.CHATGPT_FACADE_PORT}` && publicUrl.startsWith("http:")
      ? { isSkipped: true, detail: "nothing is published" }
      : checkOwnerRoutes(way, patience),
  );
  await check("Other sign-ins", server?.status?.stops, (stops) => checkRecentSignIns(stops, loaded));
}
