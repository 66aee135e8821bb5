import { errorMessage, SetupError } from "../../base/errors.js";
import { readNodeName } from "../funnel/tailscale.js";
import { publicUrl } from "../settings/values.js";
import { type Dialogue, isNone, tell } from "./dialogue.js";
import type { Earlier } from "./earlier.js";

/** `isTailscale` says whether Funnel could publish that address. */
export async function askAddress({ ask }: Dialogue, { settings }: Earlier, given?: string) {
  const before = settings.CHATGPT_FACADE_PUBLIC_URL;
  const nodeUrl = await readNodeName().then(
    (name) => `https://${name}`,
    (error) => {
      if (given === undefined && before === undefined) tell(errorMessage(error));
      return undefined;
    },
  );
  const url = await ask({
    flag: "--public-url",
    given: given === undefined ? undefined : [given],
    intro: [
      "ChatGPT and Claude connect from their own servers, so they need a public HTTPS address.",
      nodeUrl
        ? `This computer is ${nodeUrl} in Tailscale. Naming it publishes nothing yet.`
        : "Give that of your own proxy, or none if only programs on this computer will connect.",
    ],
    prompt: "Public address?",
    usual: before ?? nodeUrl ?? "none",
    read(items) {
      if (isNone(items)) return undefined;
      const typed = `${items[0]}`.replace(/\/mcp\/*$/, "");
      const parsed = publicUrl.safeParse(typed.includes("://") ? typed : `https://${typed}`).data;
      // A word such as "yes" would pass for a host's name.
      if (parsed && /[.:]/.test(typed)) return parsed;
      throw new SetupError("Give an HTTPS URL with no query, such as https://notes.example.com, or none.");
    },
  });
  return { url, isTailscale: url !== undefined && new URL(url).origin === nodeUrl };
}
