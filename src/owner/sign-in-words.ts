import type { Step, Stop } from "../oauth/stopped-sign-ins.js";

const DOCTOR = "Run vaultgate doctor.";
const PASTE_SECRET = "paste what vaultgate secret prints.";

export const STEP_NAMES: Record<Step, string> = {
  register: "Registering",
  authorize: "Opening the consent page",
  consent: "Your approval",
  token: "Collecting the token",
  refresh: "Renewing the token",
  "first-call": "The first call",
};

const SILENCES: Partial<Record<Step, [why: string, advice: string]>> = {
  authorize: [
    "It registered, but no browser came for the consent page.",
    "Allow pop-ups for the client's site, and connect again.",
  ],
  consent: ["The consent page was shown, but not answered.", `If that was you, connect again and ${PASTE_SECRET}`],
  token: [
    "You approved it, but the client did not come for its token.",
    `Its servers may be unable to reach yours, even though your browser can. ${DOCTOR}`,
  ],
  "first-call": [
    "It got a token, but no call arrived with it.",
    `The URL in the client has to end in /mcp, and a proxy has to pass Authorization on. ${DOCTOR}`,
  ],
};

const ADVICE: Partial<Record<Stop["code"], string>> = {
  wrong_secret: `If that was you, ${PASTE_SECRET}`,
  paused: `If that was you, wait ten minutes, and ${PASTE_SECRET}`,
  access_denied: "If that was a mistake, connect again.",
  other_origin: "Open the page at the public URL. A proxy must not change Origin or Referrer-Policy.",
  invalid_client: "When you add the connection, leave the fields for a client ID and secret empty.",
  invalid_target: "Add the connection again, with exactly that URL.",
  invalid_grant: "Connect again from the client.",
  temporarily_unavailable: "Wait ten minutes, and connect again.",
};

export function explainStop({ step, code, refusal }: Stop): { why: string; advice: string } {
  const [why = refusal ?? "", advice = ADVICE[code]] = (code === "silence" && SILENCES[step]) || [];
  if (refusal?.includes("already been replaced"))
    return { why, advice: "Connect again. If this recurs, raise CHATGPT_FACADE_REFRESH_GRACE_SECONDS." };
  if (refusal?.includes("the Vaultgate log has the cause"))
    return { why, advice: "Check that this computer can reach the client's site without a proxy." };
  return { why, advice: advice ?? `The client or a proxy sent something that cannot be accepted. ${DOCTOR}` };
}
