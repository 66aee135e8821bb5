import type { FastifyReply } from "fastify";
import { MINUTE } from "../../base/durations.js";
import type { SecretRefusal } from "../../oauth/owner.js";
import { askToWait } from "../requests.js";

/** Gives the status to answer with, and adds Retry-After if the visitor has to wait. */
export function refuseSecret(reply: FastifyReply, refusal: SecretRefusal, statusIfWrong: number): number {
  if (refusal.reason === "wrong") return statusIfWrong;
  askToWait(reply, refusal.waitMs);
  return 429;
}

export function refusalText(refusal: SecretRefusal): string {
  if (refusal.reason === "wrong") return "That is not the admin secret. The command vaultgate secret shows it.";
  const minutes = Math.ceil(refusal.waitMs / MINUTE);
  return `Too many wrong secrets have been tried. Try again in ${minutes === 1 ? "a minute" : `${minutes} minutes`}.`;
}
