import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { ConnectionOptions } from "node:tls";
import { errorCode } from "../../base/errors.js";
import { PluginError } from "../errors.js";
import { configReader } from "../store/config-files.js";
import type { PluginConnection } from "./client.js";

interface PluginSettings {
  apiKey?: unknown;
  enableInsecureServer?: unknown;
  crypto?: { cert?: unknown };
}

/** The file also holds the API key and the certificate's private key, so nothing of it may be passed on. */
export async function pluginSettingsIn(vaultPath: string | undefined): Promise<PluginSettings | undefined> {
  if (vaultPath === undefined) return undefined;
  const read = configReader(vaultPath)("plugins/obsidian-local-rest-api/data.json");
  return (await read.catch(() => undefined)) as PluginSettings | undefined;
}

/** With another vault's key, `@active` would be that vault's note, and lead to its namesake in this one. */
export async function checkOwnKey({ apiKey }: PluginConnection, vaultPath: string | undefined): Promise<void> {
  const own = (await pluginSettingsIn(vaultPath))?.apiKey;
  if (typeof own !== "string" || own === apiKey) return;
  throw new PluginError("The API key is not this vault's. The owner can copy it from the plugin's settings there.");
}

/** The plugin signs its own certificate, so it is trusted by being known: from a named file, or from the vault. */
export async function trustFor(
  { verifySsl, certPath }: PluginConnection,
  vaultPath?: string,
): Promise<ConnectionOptions> {
  if (verifySsl === false) return { rejectUnauthorized: false };
  const ca = certPath ? await readFile(certPath).catch(refuseFile) : (await pluginSettingsIn(vaultPath))?.crypto?.cert;
  if (typeof ca !== "string" && !Buffer.isBuffer(ca)) return {};
  const known = await Promise.resolve(ca)
    .then((bytes) => new X509Certificate(bytes))
    .catch(refuseFile);
  const { checkServerIdentity } = await import("node:tls");
  return {
    ca,
    // It names only 127.0.0.1, but the very same certificate is the same server under any name.
    checkServerIdentity: (host, peer) => (known.raw.equals(peer.raw) ? undefined : checkServerIdentity(host, peer)),
  };
}

function refuseFile(error: unknown): never {
  const reason = `The certificate of Obsidian's Local REST API plugin cannot be read (${errorCode(error)}).`;
  throw new PluginError(`${reason} The owner has to check OBSIDIAN_CERT_PATH.`);
}
