import type { Step, Stop, StoppedSignIn } from "../oauth/stopped-sign-ins.js";

const DOCTOR = "Run vaultgate doctor.";
const ADD_AGAIN = "Remove the connection in the client, and add it again.";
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
  consent: ["The consent page was shown, but not answered.", `Connect again, and ${PASTE_SECRET}`],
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
  invalid_client: `${ADD_AGAIN} Leave its fields for a client ID and secret empty.`,
  invalid_target: "Add the connection again, with exactly that URL.",
  invalid_grant: "Connect again from the client.",
  temporarily_unavailable: "Wait ten minutes, and connect again.",
};

export function explainStop({ step, code, refusal }: Stop): { why: string; advice: string } {
  const [why = refusal ?? "", advice = ADVICE[code]] = (code === "silence" && SILENCES[step]) || [];
  if (refusal?.includes("already been replaced"))
    return { why, advice: "Connect again. If this recurs, raise CHATGPT_FACADE_REFRESH_GRACE_SECONDS." };
  return { why, advice: advice ?? `The client or a proxy sent something that cannot be accepted. ${DOCTOR}` };
}

export function whoStopped({ name, host }: StoppedSignIn): string {
  return host ? `${name ?? "Unnamed client"} (${host})` : "Unknown client";
}
