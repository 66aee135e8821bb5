import { existsSync } from "node:fs";
import { READ } from "../base/scopes.js";
import { randomSecret } from "../base/secrets.js";
import { DOCTOR_NAME, plantWitness, removeClientsAt } from "../oauth/own-commands.js";
import { storePathOf } from "./core.js";
import { authorizationRequest, type Send, type SignInTerms, showsConsent } from "./oauth-client.js";
import { withStore } from "./owner/state.js";
import { publicUrlOf } from "./settings/addresses.js";
import type { Settings } from "./settings/schema.js";

export type Witness = ReturnType<typeof createWitness>;

/** Tells this machine's facade from any other server, with no secret sent, and clears away what the run has stored. */
export function createWitness(settings: Settings) {
  const publicUrl = publicUrlOf(settings);
  // Nothing listens there: redirects are read, and never followed.
  const redirectUri = `http://127.0.0.1/vaultgate-doctor/${randomSecret()}`;
  const terms: SignInTerms = { name: DOCTOR_NAME, redirectUri, scopes: [READ], resource: `${publicUrl}/mcp` };
  let planted: { id: string; name: string } | undefined;

  async function request() {
    planted ??= await withStore(settings, (store) => plantWitness(store, redirectUri));
    return { name: planted.name, ...(await authorizationRequest(`${publicUrl}/authorize`, planted.id, terms)) };
  }

  return {
    terms,
    /** An authorization request that only this machine's facade can know the client of. */
    request,
    async isSeenAt({ url, send }: { url: string; send: Send }): Promise<boolean> {
      if (!existsSync(storePathOf(settings))) return false;
      const { page, name } = await request();
      return showsConsent(url, page, name, send);
    },
    /** Straight from the database, so it works however broken the way there is. False if nothing was stored. */
    async remove(): Promise<boolean> {
      if (planted) await withStore(settings, (store) => removeClientsAt(store, redirectUri));
      return planted !== undefined;
    },
  };
}
