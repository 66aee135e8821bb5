import { isIPv6 } from "node:net";
import { errorCode, SetupError } from "../../base/errors.js";
import type { Mount } from "./tailscale.js";

const PROBE_TIMEOUT_MS = 5000;

/** Where a program on this machine reaches a facade that listens on `host`. */
export function facadeOrigin({ host, port }: { host: string; port: number }): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  // Tailscale drops the brackets from an IPv6 target.
  if (host === "::1") return `http://localhost:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Also true of a mount that the owner made by hand, or under an earlier public URL. */
export function leadsToFacade({ target }: Mount, origin: string): boolean {
  const canonical = (url: string) => new URL(url).origin.replace(/\/\/(localhost|\[::1\]|0\.0\.0\.0):/, "//127.0.0.1:");
  return target !== undefined && URL.canParse(target) && canonical(target) === canonical(origin);
}

/** False if nothing listens. Throws if something does that must not be published at `publicUrl`. */
export async function probeFacade(origin: string, publicUrl: string): Promise<boolean> {
  let issuer: unknown;
  try {
    const reply = await fetch(`${origin}/.well-known/oauth-authorization-server`, {
      redirect: "manual",
      signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
    });
    ({ issuer } = (await reply.json()) as { issuer?: unknown });
  } catch (error) {
    if (errorCode((error as Error).cause) === "ECONNREFUSED") return false;
  }
  if (issuer === publicUrl) return true;
  throw new SetupError(
    typeof issuer === "string"
      ? `The server at ${origin} has another public URL. Restart Vaultgate so that it uses ${publicUrl}, then try again.`
      : `Whatever is at ${origin} does not answer as Vaultgate, so it stays private. Stop it or change CHATGPT_FACADE_PORT.`,
  );
}
