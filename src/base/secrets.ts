import { hash, randomBytes, timingSafeEqual } from "node:crypto";

/** 256 random bits, safe in URLs and headers. */
export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function sha256(data: string | Uint8Array): Buffer {
  return hash("sha256", data, "buffer");
}

/** Compares in constant time, whatever the lengths. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(sha256(given), sha256(expected));
}
