import { unescape as decodePath } from "node:querystring";
import { SetupError } from "../../base/errors.js";
import { leadsToFacade } from "./facade-address.js";
import { HTTPS_PORT, type Mount, type Site } from "./tailscale.js";

/** Clients look for these before the prefix, not under it (RFC 8414 section 3.1, RFC 9728 section 3.1). */
const DISCOVERY_PATHS = [
  "/.well-known/oauth-protected-resource",
  "/.well-known/oauth-authorization-server",
  "/.well-known/openid-configuration",
];

const PATHS_NEEDED_TO_CONNECT = [...DISCOVERY_PATHS, "/mcp", "/authorize", "/token", "/register"];

const asFolder = (path: string) => (path.endsWith("/") ? path : `${path}/`);

/** Tailscale strips a mount's path from each request, so the target repeats it. `prefix` is empty at the root. */
export function facadeMounts(origin: string, prefix: string): Required<Mount>[] {
  if (!prefix) return [{ path: "/", target: origin }];
  const paths = [...DISCOVERY_PATHS.map((path) => path + prefix), prefix];
  return paths.map((path) => ({ path: decodePath(path), target: origin + path }));
}

/** Whether Tailscale passes a public request for this path to the facade. The longest mount that covers it gets it. */
export function reachesFacade({ routes }: Site, origin: string, path: string): boolean {
  const [winner] = routes
    .filter((route) => route.port === HTTPS_PORT && asFolder(path).startsWith(asFolder(route.path)))
    .sort((a, b) => b.path.length - a.path.length);
  return winner?.isPublic === true && leadsToFacade(winner, origin);
}

/** Throws if publishing the facade would expose, replace or be hidden by something else that the owner serves. */
export function checkRoomForFacade(site: Site, origin: string, prefix: string): void {
  if (site.isHeldInForeground) {
    throw new SetupError(
      'A "tailscale serve" or "funnel" in another terminal holds port 443. Stop it, then try again.',
    );
  }
  const others = site.mounts.filter((mount) => !leadsToFacade(mount, origin));
  if (!site.isPublic && others.length > 0) {
    const paths = others.map((mount) => mount.path).join(", ");
    throw new SetupError(
      `Funnel would also make public what only your tailnet reaches now: ${paths}. ` +
        'Move that to another port ("tailscale serve --https=8443"), then try again.',
    );
  }
  const obstacle = others.find((mount) => isInTheWay(mount, origin, prefix));
  if (obstacle) {
    throw new SetupError(
      `Tailscale already serves something else at ${obstacle.path}. End CHATGPT_FACADE_PUBLIC_URL with an unused path, ` +
        `or remove that mount with "tailscale serve --https=443 --set-path=${obstacle.path} off".`,
    );
  }
}

/** To Tailscale, /a and /a/ are one mount, and the longest mount that covers a request gets it. */
function isInTheWay(other: Mount, origin: string, prefix: string): boolean {
  const taken = asFolder(other.path);
  if (facadeMounts(origin, prefix).some((mount) => asFolder(mount.path) === taken)) return true;
  const base = decodePath(prefix);
  return taken.startsWith(`${base}/`) && PATHS_NEEDED_TO_CONNECT.some((path) => `${base}${path}/`.startsWith(taken));
}
