import { randomBytes } from "node:crypto";
import { type ClientMetadata, parseRegistration } from "./client-metadata.js";

const PREFIX = "client.";
const MAX_LENGTH = 2048;

/**
 * A client id that holds its own registration, so that nothing is stored before the owner approves. It needs no
 * signature: anyone may register anything, and a changed id is another client. Undefined if it would be too long.
 */
export function packClient(registration: object, secretHash: Buffer | undefined): string | undefined {
  const packed = { ...registration, hash: secretHash?.toString("base64url"), nonce: randomBytes(12).toString("hex") };
  const id = PREFIX + Buffer.from(JSON.stringify(packed)).toString("base64url");
  return id.length <= MAX_LENGTH ? id : undefined;
}

/** The contents are checked like any registration. */
export function unpackClient(id: string): (ClientMetadata & { secretHash: Buffer | null }) | undefined {
  if (!id.startsWith(PREFIX) || id.length > MAX_LENGTH || !/^[\w.-]+$/.test(id)) return undefined;
  try {
    const packed = JSON.parse(Buffer.from(id.slice(PREFIX.length), "base64url").toString());
    const hash = Buffer.from(String(packed.hash), "base64url");
    return { ...parseRegistration(packed).metadata, secretHash: hash.length === 32 ? hash : null };
  } catch {
    return undefined;
  }
}
