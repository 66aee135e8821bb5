import type { AuditLog } from "../../audit/log.js";
import { DANGEROUS_WRITE } from "../../base/scopes.js";
import { sha256 } from "../../base/secrets.js";
import type { VaultView } from "../../vault/view.js";
import { whyActive } from "../../vault/writes/active-changes.js";
import type { Draft } from "../../vault/writes/draft.js";
import type { ActionContext, Outcome } from "../action.js";
import { fittingEnd } from "../paging.js";
import { type Attempt, auditEntry } from "./audit.js";
import { Refusal } from "./refusal.js";
import type { Input } from "./validate.js";

/** A write's own result and its diff each get this much of the 60,000 characters. */
const BUDGET = 29_000;

/** What every write has in common: the guard on active text, the preview, the retry key and the audit line. */
export function writeFor(attempt: Attempt, { dryRun, requestId, ...input }: Input, vault: VaultView, audit: AuditLog) {
  const { action, caller } = attempt;

  async function guarded<Result>(plan: (draft: Draft) => Promise<Result>, draft: Draft): Promise<Result> {
    const result = await plan(draft);
    if (JSON.stringify(result).length > BUDGET) {
      throw new Refusal("too_large", "The result would be too long, so nothing was written. Change less in one call.");
    }
    const reason = caller.scopes.includes(DANGEROUS_WRITE) ? undefined : await whyActive(draft);
    if (reason === undefined) return result;
    // No challenge goes with this: text that a model was talked into must not ask the owner for more rights.
    throw new Refusal("insufficient_scope", `Nothing was written, as this needs ${DANGEROUS_WRITE}. ${reason}`);
  }

  async function preview<Result extends Outcome>(plan: (draft: Draft) => Promise<Result>): Promise<Result> {
    const { result, diff, revision } = await vault.preview(plan);
    const end = fittingEnd(diff, 0, BUDGET);
    const cut = end < diff.length && {
      truncated: true,
      notice: "The diff is cut. Preview a smaller change to see all of it.",
    };
    // The revision is the note's present one, so that passing it on applies just what was previewed.
    const current = diff === "" ? result.data.revision : revision;
    return { ...result, data: { ...result.data, revision: current, dryRun: true, diff: diff.slice(0, end), ...cut } };
  }

  async function commit<Result extends Outcome>(plan: (draft: Draft) => Promise<Result>): Promise<Result> {
    const fingerprint = () => sha256(JSON.stringify([action.name, { ...input, vault: vault.id }])).toString("hex");
    const { result, writeId, isRepeat } = await vault.write(plan, {
      author: caller.grantId,
      once: requestId ? { requestId, fingerprint: fingerprint() } : undefined,
      describe: ({ resultPath }, writeId, paths) =>
        auditEntry(attempt, { status: "ok", resultPath, writeId, ...(paths.length > 1 && { paths }) }),
    });
    // These have no journal entry of their own, which is what carries the audit line otherwise.
    if (!writeId || isRepeat) {
      await audit.append(auditEntry(attempt, { status: "ok", resultPath: result.resultPath, repeatOf: writeId }));
    }
    return { ...result, data: { ...result.data, writeId } };
  }

  const write: ActionContext["write"] = (plan) => (dryRun ? preview : commit)((draft) => guarded(plan, draft));
  return write;
}
