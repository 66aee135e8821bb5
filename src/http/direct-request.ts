import type { FastifyRequest } from "fastify";
import { isLoopbackHost } from "../base/loopback.js";

const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|tailscale-.*|cf-.*|cdn-loop|true-client-ip)$/;

/** Funnel and other proxies dial from 127.0.0.1, so the peer's address says nothing about who is asking. */
export function isDirectRequest({ hostname, headers }: FastifyRequest): boolean {
  return isLoopbackHost(hostname.toLowerCase()) && !Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
}
