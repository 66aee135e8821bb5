import { isLoopbackHost } from "../base/loopback.js";

/** HTTPS, or HTTP to the user's own device (RFC 8252 section 7.3); no fragment, and no user name to hide the host. */
export function isUsableRedirectUri(uri: string): boolean {
  const url = URL.parse(uri);
  if (!url || url.username || url.password || uri.includes("#")) return false;
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopbackHost(url.hostname));
}

/** Matches exactly, except for a loopback port, which a desktop client picks anew each time. */
export function isRegisteredRedirectUri(uri: string, registered: readonly string[]): boolean {
  const wanted = withoutLoopbackPort(uri);
  return isUsableRedirectUri(uri) && registered.some((candidate) => withoutLoopbackPort(candidate) === wanted);
}

function withoutLoopbackPort(uri: string): string {
  const url = URL.parse(uri);
  if (!url || !isLoopbackHost(url.hostname)) return uri;
  url.port = "";
  return url.href;
}

/** Where the client waits for the outcome of an authorization request. */
export interface ReturnAddress {
  redirectUri: string;
  state: string | undefined;
}

/** A client must not shed its limits by spelling its host another way, so all loopback hosts are one. */
export function redirectHost({ redirectUri }: ReturnAddress): string {
  const hostname = new URL(redirectUri).hostname.replace(/\.$/, "");
  return isLoopbackHost(hostname) ? "localhost" : hostname;
}

/** Every outcome carries `iss` (RFC 9207), and the URI's own query stays as it is (RFC 6749 section 3.1.2). */
export function outcomeUrl(issuer: string, to: ReturnAddress, outcome: Record<string, string>): string {
  const url = new URL(to.redirectUri);
  const added = new URLSearchParams({ ...outcome, ...(to.state && { state: to.state }), iss: issuer });
  url.search = url.search ? `${url.search}&${added}` : `${added}`;
  return url.href;
}
