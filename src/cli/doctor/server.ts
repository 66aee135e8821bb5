import { isDeepStrictEqual } from "node:util";
import { DAY } from "../../base/durations.js";
import type { ServerStatus } from "../../http/admin/console.js";
import type { StoppedSignIn } from "../../oauth/stopped-sign-ins.js";
import { explainStop, STEP_NAMES } from "../../owner/sign-in-words.js";
import { ago, counted } from "../../owner/words.js";
import { placeOf } from "../../vault/vaults.js";
import { ceilingOf, storePathOf } from "../core.js";
import type { Loaded } from "../load-settings.js";
import { consoleUrlOf } from "../owner/console-url.js";
import { isDemo } from "../owner/state.js";
import type { Problem } from "../problem.js";
import { publicUrlOf } from "../settings/addresses.js";
import { adminSecretSource, knownAdminSecret } from "../settings/admin-secret.js";
import { namedVaults } from "../settings/vaults.js";
import type { Witness } from "../witness.js";
import { Failure, type Finding } from "./checks.js";
import { jsonOf, type Way } from "./requests.js";

const STOPS_MENTIONED = 3;

/** The facade on this machine, once it has shown that it is ours. */
export interface Server extends Finding {
  adminSecret: string;
  /** Absent where the console is out of reach. */
  status?: ServerStatus;
}

/** `restart` is how to restart it, as a sentence. */
export async function checkServer(loaded: Loaded, local: Way, witness: Witness, restart: string): Promise<Server> {
  const { settings } = loaded;
  const differs = (what: string) =>
    new Failure(
      `The server at ${local.url} is running with ${what}.`,
      `${restart} If its settings are the right ones, run this where it was started.`,
    );

  const { issuer } = (await jsonOf(await local.send(`${local.url}/.well-known/oauth-authorization-server`))) ?? {};
  if (typeof issuer !== "string")
    throw new Failure(`Another program is listening at ${local.url}.`, "Stop it, or change CHATGPT_FACADE_PORT.");
  if (issuer !== publicUrlOf(settings)) throw differs(`another public URL, ${issuer.slice(0, 200)}`);
  if (!(await witness.isSeenAt(local))) throw differs(`another database than ${storePathOf(settings)}`);

  const adminSecret = knownAdminSecret(settings);
  if (!adminSecret) throw differs("an admin secret that is not set here");
  const reply = await local.send(`${local.url}/admin/status`, { headers: { authorization: `Bearer ${adminSecret}` } });
  if (reply.status === 401) throw differs(`another admin secret than the one in ${adminSecretSource(settings)}`);
  const status = reply.ok ? ((await reply.json()) as ServerStatus) : undefined;
  const stale = status ? staleSettings(status, loaded) : [];
  const failures: Problem[] = stale.map((name) => ({ cause: differs(`another ${name}`).message, fix: restart }));

  const health = await jsonOf(await local.send(`${local.url}/health`));
  if (health?.status === "degraded") failures.push(...degradation(status));
  const warnings = (status?.vaults ?? []).flatMap(({ id, unreadable }) => {
    const cause = `Searches in ${id} miss what the server cannot read: ${unreadable.join(", ")}.`;
    return unreadable.length > 0 ? [{ cause, fix: "Check their permissions and sizes." }] : [];
  });
  const notes = status?.vaults.reduce((sum, vault) => sum + vault.notes, 0);
  const facts = [
    local.url,
    notes !== undefined && counted(notes, "note"),
    health?.status === "indexing" && "still indexing",
  ];
  const detail = facts.filter(Boolean).join(", ");
  return { adminSecret, status, failures, warnings, detail };
}

/** Those that decide what clients get. An owner who changed one believes that it holds. */
function staleSettings({ scopes, toolsets, ceiling, vaults }: ServerStatus, { settings, variables }: Loaded): string[] {
  if (isDemo(settings, variables)) return [];
  const wanted = ceilingOf(settings);
  const named = namedVaults(settings, variables);
  const pairs = {
    CHATGPT_FACADE_SCOPES: [scopes, settings.CHATGPT_FACADE_SCOPES],
    CHATGPT_FACADE_TOOLSETS: [toolsets, settings.CHATGPT_FACADE_TOOLSETS],
    VAULTGATE_HIDDEN_FOLDERS: [ceiling.hidden, wanted.hidden],
    VAULTGATE_WRITE_FOLDERS: [ceiling.write, wanted.write],
    "list of vaults": [vaults.map(({ id, path }) => [id, path]), named.map((vault) => [vault.id, placeOf(vault)])],
  };
  return Object.entries(pairs).flatMap(([name, [running, set]]) => (isDeepStrictEqual(running, set) ? [] : [name]));
}

/** The server may lack what this command has: macOS lets each program into Documents or iCloud Drive on its own. */
function degradation(status: ServerStatus | undefined): Problem[] {
  const onMac = " Let node into that folder, in System Settings > Privacy & Security > Files & Folders.";
  const fix = `Check that its drive is mounted and readable.${process.platform === "darwin" ? onMac : ""}`;
  const known = (status?.vaults ?? []).flatMap(({ id, problem }) =>
    problem ? [{ cause: `The server cannot index ${id}. ${problem}`, fix }] : [],
  );
  return known.length > 0 ? known : [{ cause: "The server says that it is degraded.", fix: "Run vaultgate vaults." }];
}

/** Never a failure: the cause may have been mended since, and the attempt may have been a stranger's. */
export function checkRecentSignIns(stops: StoppedSignIn[], { settings }: Loaded): Finding {
  const recent = stops.filter(({ time, isWaiting }) => !isWaiting && Date.parse(time) > Date.now() - DAY);
  const warnings = recent.slice(0, STOPS_MENTIONED).map((stop) => {
    const { why, advice } = explainStop(stop);
    const who = stop.host ? `${JSON.stringify(stop.name ?? "")} at ${stop.host}` : "An unknown client";
    const facts = [STEP_NAMES[stop.step], ago(stop.time, Date.now()), ...(stop.isOwners ? [] : ["may be a stranger"])];
    return {
      cause: `${who}: ${why} (${facts.join("; ")})`,
      fix: advice.replace(" Run vaultgate doctor.", ""),
    };
  });
  const detail =
    recent.length > 0 ? `${recent.length} stopped; see ${consoleUrlOf(settings)}` : "none stopped in the last day";
  return { warnings, detail };
}
