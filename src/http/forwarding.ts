import type { IncomingHttpHeaders } from "node:http";

const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|tailscale-.*|cf-.*|cdn-loop|true-client-ip)$/;

/** Funnel and other proxies dial from 127.0.0.1, so the peer's address says nothing about who is asking. */
export function isForwarded(headers: IncomingHttpHeaders): boolean {
  return Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
}

/** The name by which the request was addressed, spelled as `URL.hostname` would give it. */
export function hostnameOf({ host = "" }: IncomingHttpHeaders): string {
  return host.replace(/:\d+$/, "").toLowerCase();
}
