import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getGlobalDispatcher } from "undici";
import { isLoopbackHost } from "../../base/loopback.js";
import { isPublicAddress } from "../../oauth/addresses.js";
import { NEEDS_ADDRESS } from "../../owner/words.js";
import { funnelStatus } from "../funnel/status.js";
import { TailscaleMissingError } from "../funnel/tailscale.js";
import type { Problem } from "../problem.js";
import { publicUrlOf } from "../settings/addresses.js";
import type { Settings } from "../settings/schema.js";
import { type Finding, problemOf } from "./checks.js";
import type { Patience, Way } from "./requests.js";

const OWNER_PATHS = ["/admin", "/audit/recent"];

export const isTailscaleName = (url: string): boolean => new URL(url).hostname.endsWith(".ts.net");

/** `isOwnName` is true if Tailscale has said, one way or the other, whether the public URL is public. */
export async function checkFunnel(settings: Settings): Promise<Finding & { isOwnName?: boolean }> {
  const publicUrl = publicUrlOf(settings);
  const isMeant = isTailscaleName(publicUrl);
  try {
    const { nodeName, gap, dangers } = await funnelStatus(settings);
    if (!gap) return { isOwnName: true, failures: dangers, detail: "on, and publishes nothing private" };
    if (nodeName === new URL(publicUrl).hostname) return { isOwnName: true, failures: [gap, ...dangers] };
    // The name may be that of a container beside the facade.
    return { failures: dangers, warnings: isMeant ? [gap] : [], detail: "publishes nothing private" };
  } catch (error) {
    if (error instanceof TailscaleMissingError) return { isSkipped: true, detail: "Tailscale is not installed here" };
    return isMeant ? { failures: [problemOf(error)] } : { isSkipped: true, detail: problemOf(error).cause };
  }
}

/** What keeps a hosted client out, though this machine gets in. */
export async function checkAddress(publicUrl: string, isOwnName: boolean, { seconds }: Patience): Promise<Finding> {
  const { hostname, port, pathname } = new URL(publicUrl);
  if (isLoopbackHost(hostname)) {
    return { detail: publicUrl, warnings: [{ cause: "Only this computer can reach it.", fix: NEEDS_ADDRESS }] };
  }
  const warnings: Problem[] = [];
  if (port) warnings.push({ cause: `Claude may not connect to port ${port}.`, fix: "Publish on port 443." });
  if (pathname !== "/") {
    const cause = `Claude has been reported to look for sign-in at the root, and not under ${pathname}.`;
    warnings.push({ cause, fix: "If it fails to connect, publish at the root." });
  }
  // A name that is not found is the next check's to report.
  const asked = isOwnName ? [] : lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  const found = await Promise.race([asked, sleep(seconds * 1000, [], { ref: false })]);
  if (found.length > 0 && !found.some(({ address }) => isPublicAddress(address))) {
    warnings.push({
      cause: `Here, ${hostname} is the private address ${found[0]?.address}, which the internet cannot reach.`,
      fix: `Open ${publicUrl}/health on a phone, with Wi-Fi and Tailscale off.`,
    });
  }
  return { detail: publicUrl, warnings };
}

/** No secret is sent. A hidden route is 404, and one that asks for the secret is open to guessing. */
export async function checkOwnerRoutes({ url, send }: Way, patience: Patience): Promise<Finding> {
  const open: string[] = [];
  for (const path of OWNER_PATHS) {
    const { status, headers } = await send(url + path);
    if (asksForSecret(status, headers.get("www-authenticate"))) open.push(`${url + path} is open to the internet`);
  }
  if (open.length === 0 && (await opensToLoopbackHost(new URL(`${url}/admin`), patience)))
    open.push(`${url}/admin is open to anyone who sends "Host: localhost"`);
  const fix = "Have the proxy add X-Forwarded-For. In nginx: proxy_set_header X-Forwarded-For $remote_addr;";
  const failures =
    open.length > 0 ? [{ cause: `${open.join(", and ")}. Only the admin secret is in the way.`, fix }] : [];
  return { failures, detail: "not public" };
}

const asksForSecret = (status: number, challenge: unknown) => status === 401 && challenge === "Bearer";

/** A proxy may pass Host on as it comes, and add nothing. fetch cannot send a Host of its own. */
async function opensToLoopbackHost({ origin, hostname, pathname }: URL, { seconds }: Patience): Promise<boolean> {
  const servername = isIP(hostname) ? undefined : hostname;
  const options = { origin, path: pathname, method: "GET", headers: { host: "localhost" }, servername };
  try {
    const { statusCode, headers, body } = await getGlobalDispatcher().request({
      ...options,
      signal: AbortSignal.timeout(seconds * 1000),
    });
    await body.dump();
    return asksForSecret(statusCode, headers["www-authenticate"]);
  } catch {
    // Many proxies hang up on a name that is not theirs.
    return false;
  }
}
