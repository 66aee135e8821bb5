import { errorMessage, SetupError } from "../../base/errors.js";
import { readNodeName } from "../funnel/tailscale.js";
import { tell } from "../owner/output.js";
import { publicUrl } from "../settings/values.js";
import { type Dialogue, isNone } from "./dialogue.js";
import type { Earlier } from "./earlier.js";

/** `isTailscale` says whether Funnel could publish that address. */
export async function askAddress(
  { ask, mayAsk }: Dialogue,
  { settings, saved }: Earlier,
  flags: { "public-url"?: string; funnel?: boolean },
) {
  const given = flags["public-url"];
  // Having no address is an earlier answer too. In a terminal, the owner sees the one that is offered.
  const keepsNone = !mayAsk && !flags.funnel && Object.keys(saved).length > 0;
  const before = settings.CHATGPT_FACADE_PUBLIC_URL ?? (keepsNone ? "none" : undefined);
  const [nodeUrl, whyNone] = await readNodeName().then(
    (name) => [`https://${name}`],
    (error) => [undefined, errorMessage(error)],
  );
  if (whyNone && !mayAsk && given === undefined && before === undefined) tell(whyNone);
  const url = await ask({
    flag: "--public-url",
    given: given === undefined ? undefined : [given],
    intro: [
      "ChatGPT and Claude connect from their own servers, so they need a public HTTPS address.",
      ...(whyNone
        ? [`Tailscale can give you one for free. ${whyNone}`, "Or give your own proxy's address, or none for now."]
        : [`This computer is ${nodeUrl} in Tailscale. Naming it publishes nothing yet.`]),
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
