import type { AuditLog } from "../../audit/log.js";
import type { Log } from "../../base/log.js";
import { type Caller, READ, type Scope } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import type { Vaults } from "../../vault/vaults.js";
import type { VaultView } from "../../vault/view.js";
import type { Draft } from "../../vault/writes/draft.js";
import type { Outcome } from "../action.js";
import { ACTIONS } from "../catalog.js";
import { type Envelope, type ErrorCode, failure } from "../envelope.js";
import { type Attempt, auditEntry } from "./audit.js";
import { chooseVault, readContext } from "./context.js";
import { rateLimiter } from "./rate-limit.js";
import { type Input, validate } from "./validate.js";

export interface PipelineOptions {
  vaults: Vaults;
  audit: AuditLog;
  /** The most that any caller may do. */
  scopes: readonly Scope[];
  publicUrl: string;
  callsPerMinute: number;
}

export interface Call {
  action: string;
  input: unknown;
  caller: Caller;
  log: Log;
  /** Why the transport could not read the arguments. The attempt is still counted and audited. */
  unreadable?: VaultError;
}

export interface Answer {
  envelope: Envelope;
  /** A scope that the owner could grant this caller, and that the call needed. */
  missingScope?: Scope;
  retryAfterSeconds?: number;
}

type Refusal = { code: ErrorCode; message: string } & Omit<Answer, "envelope">;

const DENIALS: ErrorCode[] = ["insufficient_scope", "forbidden", "rate_limited"];
const DEFECT = "The server failed unexpectedly. Its log tells the owner why.";

export type Pipeline = ReturnType<typeof actionPipeline>;

/** Every call, over any transport, goes through here: scope, validate, run, audit, envelope. */
export function actionPipeline({ vaults, audit, scopes, publicUrl, callsPerMinute }: PipelineOptions) {
  const offered = ACTIONS.filter((action) => scopes.includes(action.scope));
  const countCall = rateLimiter(callsPerMinute);

  function admit({ action: { name, scope }, caller }: Attempt): Refusal | undefined {
    const retryAfterSeconds = countCall(caller.grantId);
    if (retryAfterSeconds !== undefined) {
      const message = `More than ${callsPerMinute} calls in a minute. Wait ${retryAfterSeconds} seconds.`;
      return { code: "rate_limited", message, retryAfterSeconds };
    }
    if (!scopes.includes(scope)) {
      const message = `${name} needs ${scope}, which this server does not allow. Its owner can add that to CHATGPT_FACADE_SCOPES.`;
      return { code: "insufficient_scope", message };
    }
    if (caller.scopes.includes(scope)) return undefined;
    const message = `${name} needs ${scope}. Ask the owner to reconnect and tick that permission.`;
    return { code: "insufficient_scope", message, missingScope: scope };
  }

  /** Fills in the attempt's target and vault, which the audit line wants even if the call is then refused. */
  function understand(attempt: Attempt): { input: Input; vault: VaultView } {
    const input = validate(attempt.action, attempt.input);
    attempt.target = attempt.action.target(input);
    const everywhere = input.vault === "*" && attempt.action.spansVaults;
    const vault = everywhere ? vaults.view() : chooseVault(vaults, input.vault, attempt.target);
    attempt.vault = everywhere ? "*" : vault.id;
    return { input, vault };
  }

  async function write<Result extends Outcome>(
    attempt: Attempt,
    vault: VaultView,
    plan: (draft: Draft) => Promise<Result>,
  ) {
    const { result, writeId } = await vault.write(plan, {
      author: attempt.caller.grantId,
      describe: ({ resultPath = null }, writeId, paths) =>
        auditEntry(attempt, { status: "ok", resultPath, writeId, ...(paths.length > 1 && { paths }) }),
    });
    // With nothing to change there is no journal entry, which is what carries the audit line otherwise.
    if (!writeId) await audit.append(auditEntry(attempt, { status: "ok", resultPath: result.resultPath ?? null }));
    return { ...result, data: { ...result.data, writeId } };
  }

  async function perform(attempt: Attempt, { unreadable, log }: Call): Promise<Refusal | Envelope> {
    const denial = admit(attempt);
    try {
      if (unreadable) throw unreadable;
      const { input, vault } = understand(attempt);
      if (denial) return denial;
      const context = readContext(vaults, vault, publicUrl);
      const outcome = await attempt.action.run(input, { ...context, write: (plan) => write(attempt, vault, plan) });
      return { success: true, action: attempt.action.name, vault: attempt.vault ?? vault.id, ...outcome };
    } catch (error) {
      const isDefect = !(error instanceof VaultError);
      if (isDefect || error.cause) log.error({ action: attempt.action.name, err: error }, "action failed");
      return (
        denial ?? (isDefect ? { code: "unavailable", message: DEFECT } : { code: error.code, message: error.message })
      );
    }
  }

  async function run(call: Call): Promise<Answer> {
    const action = ACTIONS.find(({ name }) => name === call.action);
    if (!action) {
      const message = `Unknown action. The actions are: ${offered.map(({ name }) => name).join(", ")}.`;
      return { envelope: failure(call.action, "invalid_input", message) };
    }
    const attempt: Attempt = { action, caller: call.caller, input: call.input };
    const result = await perform(attempt, call);
    const outcome = "success" in result ? "ok" : result.code;
    call.log.info({ action: action.name, clientId: call.caller.clientId, outcome }, "action");
    if ("success" in result) return { envelope: result };
    const { code, message, ...hints } = result;
    if (action.scope !== READ) {
      const entry = auditEntry(attempt, { status: DENIALS.includes(code) ? "denied" : "error", error: code });
      await audit.append(entry).catch((err) => call.log.error({ err, entry }, "could not audit a refused write"));
    }
    return { envelope: failure(action.name, code, message), ...hints };
  }

  return { run, offered, vaults };
}
