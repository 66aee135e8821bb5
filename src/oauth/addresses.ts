import ipaddr from "ipaddr.js";

const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** The network of a request from this computer that no proxy has marked. */
export const LOCAL_NETWORK = "local";

/** An IPv6 address that only wraps an IPv4 one is judged as that. */
function parseAddress(text: string): ipaddr.IPv4 | ipaddr.IPv6 | undefined {
  if (!ipaddr.isValid(text)) return undefined;
  const address = ipaddr.process(text);
  const isNat64 = address instanceof ipaddr.IPv6 && address.match(NAT64);
  return isNat64 ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

export function isPublicAddress(text: string): boolean {
  const address = parseAddress(text);
  return address?.range() === "unicast" && (address instanceof ipaddr.IPv4 || address.match(GLOBAL_IPV6));
}

/**
 * Whom a request is counted against; it never grants anything. A peer on a private address is taken for the owner's
 * proxy, which writes the last entry of X-Forwarded-For. One IPv6 subscriber may hold a whole /48.
 */
export function networkOf(peer: string, forwardedFor: string | undefined): string {
  const forwarded = isPublicAddress(peer) ? undefined : forwardedFor?.split(",").at(-1)?.trim();
  const address = parseAddress(forwarded ?? peer);
  if (!address) return "unknown";
  if (forwarded === undefined && address.range() === "loopback") return LOCAL_NETWORK;
  if (address instanceof ipaddr.IPv4) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 3), 0, 0, 0, 0, 0])}/48`;
}
