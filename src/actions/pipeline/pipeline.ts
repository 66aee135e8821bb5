import type { AuditLog } from "../../audit/log.js";
import type { Limits } from "../../base/limits.js";
import type { Log } from "../../base/log.js";
import { type Caller, READ, type Scope } from "../../base/scopes.js";
import { VaultError } from "../../vault/errors.js";
import type { VaultSet } from "../../vault/vault-set.js";
import type { Vaults } from "../../vault/vaults.js";
import type { VaultView } from "../../vault/view.js";
import type { WikiDefaults } from "../../vault/wiki/layout.js";
import { InterruptedWriteError } from "../../vault/writes/writer.js";
import { type Image, scopeFor } from "../action.js";
import { type Envelope, type ErrorCode, failure } from "../envelope.js";
import type { NoteUrl } from "../note-urls.js";
import type { Offers, ReadContext } from "../offers.js";
import { type Attempt, auditEntry } from "./audit.js";
import { readContext } from "./context.js";
import { rateLimiter } from "./rate-limit.js";
import { type Hints, Refusal } from "./refusal.js";
import { type SelectionOptions, vaultSelection } from "./selection.js";
import { switchedOff, type ToolsetOptions } from "./switched-off.js";
import { isValid, validate } from "./validate.js";
import { writeFor } from "./write.js";

export interface PipelineOptions extends Offers, ToolsetOptions, SelectionOptions {
  vaults: Vaults;
  audit: AuditLog;
  /** With `ceiling`, the most that any caller may do. */
  scopes: readonly Scope[];
  ceiling: Limits;
  /** The setting that decides `scopes`, for a refusal to name. */
  scopeSetting?: string;
  noteUrl: NoteUrl;
  callsPerMinute: number;
  wikiDefaults?: WikiDefaults;
}

export interface Call {
  action: string;
  input: unknown;
  caller: Caller;
  log: Log;
  /** Why the transport could not read the arguments. The attempt is still counted and audited. */
  unreadable?: VaultError;
}

export type Answer = { envelope: Envelope; image?: Image } & Hints;

const DENIALS: ErrorCode[] = ["insufficient_scope", "forbidden", "rate_limited"];
/** Of the calls past a minute's limit, only so many are audited, or a runaway client could fill the disk. */
const AUDITED_EXCESS = 100;

export type Pipeline = ReturnType<typeof actionPipeline>;

/** Every call, over any transport, goes through here: scope, validate, run, audit, envelope. */
export function actionPipeline(options: PipelineOptions) {
  const {
    resources = [],
    prompts = [],
    vaults,
    audit,
    scopes,
    ceiling,
    scopeSetting = "CHATGPT_FACADE_SCOPES",
    noteUrl,
    callsPerMinute,
  } = options;
  const actions = options.actions.filter(({ needsOneClient }) => options.hasOneClient || !needsOneClient);
  const offered = actions.filter((action) => scopes.includes(scopeFor(action, scopes)));
  const countCall = rateLimiter(callsPerMinute);
  const selection = vaultSelection(options);
  const vaultsOf = (caller: Caller) => vaults.within(ceiling, caller.limits ?? {});

  const contextOf = (caller: Caller, reach: VaultSet, vault: VaultView) => ({
    ...readContext(reach, vault, noteUrl, selection),
    caller,
    wikiDefaults: options.wikiDefaults ?? {},
  });

  function checkRate(attempt: Pick<Attempt, "caller" | "isUnaudited">): void {
    const { excess = 0, retryAfterSeconds } = countCall(attempt.caller.grantId) ?? {};
    if (excess === 0) return;
    attempt.isUnaudited = excess > AUDITED_EXCESS;
    const message = `More than ${callsPerMinute} calls in a minute. Wait ${retryAfterSeconds} seconds.`;
    throw new Refusal("rate_limited", message, { isForClient: true, retryAfterSeconds });
  }

  function refuseScope({ action, caller, needed }: Attempt): Refusal | undefined {
    const lack = `${action.name} needs ${needed}`;
    if (!scopes.includes(needed)) {
      const message = `${lack}, which this server does not allow. Its owner can change that with ${scopeSetting}.`;
      return new Refusal("insufficient_scope", message, { isForClient: true });
    }
    if (caller.scopes.includes(needed)) return undefined;
    const message = `${lack}. Ask the owner to reconnect and tick that permission.`;
    return new Refusal("insufficient_scope", message, { isForClient: true, missingScope: needed });
  }

  /** Fills in the attempt as it learns more, since the audit line wants that even if the call is then refused. */
  async function understand(attempt: Attempt) {
    const { action, caller } = attempt;
    const input = validate(action, attempt.input);
    const reach = vaultsOf(caller);
    const basis = await action.basis?.(input, reach, caller);
    attempt.target = basis?.target ?? action.target(input);
    attempt.needed = basis?.scope ?? attempt.needed;
    const everywhere = input.vault === "*" && action.spansVaults;
    const vault = everywhere ? reach.view() : selection.choose(reach, input.vault || basis?.vault, attempt.target);
    attempt.vault = everywhere ? "*" : vault.id;
    const write = writeFor(attempt, input, vault, audit);
    const context = { ...contextOf(caller, reach, vault), write };
    const { dryRun: _dryRun, requestId: _requestId, ...own } = input;
    return { input: own, context, vault: attempt.vault };
  }

  async function perform(attempt: Attempt, { unreadable }: Call): Promise<Answer> {
    checkRate(attempt);
    const understood = unreadable ? Promise.reject(unreadable) : understand(attempt);
    // A caller without the right is told just that, whatever else is wrong with its call.
    await understood.catch(() => {});
    const refusal = refuseScope(attempt);
    if (refusal) throw refusal;
    const { input, context, vault } = await understood.catch(async (error) => {
      const { action, input } = attempt;
      const why = !unreadable && !isValid(action, input) && (await switchedOff(options, action.name, input));
      throw why ? new VaultError("invalid_input", why) : error;
    });
    const { image, ...outcome } = await attempt.action.run(input, context);
    return { envelope: { success: true, action: attempt.action.name, vault, ...outcome }, image };
  }

  async function refuse(attempt: Attempt, error: unknown, log: Log): Promise<Answer> {
    const { code, message, hints } = asRefusal(error, attempt.action.name, log);
    if (attempt.action.scope !== READ && !attempt.isUnaudited && !(error instanceof InterruptedWriteError)) {
      const entry = auditEntry(attempt, { status: DENIALS.includes(code) ? "denied" : "error", error: code });
      await audit.append(entry).catch((err) => log.error({ err, entry }, "could not audit a refused write"));
    }
    return { envelope: failure(attempt.action.name, code, message), ...hints };
  }

  async function whyAbsent(name: string): Promise<string> {
    if (options.actions.some((action) => action.name === name)) {
      return `${name} works over stdio only, as this server has several clients. Give vault in each call.`;
    }
    const known = offered.map((action) => action.name).join(", ");
    return (await switchedOff(options, name)) ?? `Unknown action. The actions are: ${known}.`;
  }

  async function run(call: Call): Promise<Answer> {
    const { caller, input, log } = call;
    const action = actions.find(({ name }) => name === call.action);
    if (!action) return { envelope: failure(call.action, "invalid_input", await whyAbsent(call.action)) };
    const attempt: Attempt = { action, caller, input, needed: scopeFor(action, caller.scopes) };
    const answer = await perform(attempt, call).catch((error) => refuse(attempt, error, log));
    const outcome = answer.envelope.success ? "ok" : answer.envelope.error.code;
    log.info({ action: action.name, clientId: caller.clientId, outcome }, "action");
    return answer;
  }

  /** For a request that is no action. Every caller may read, so no scope is checked. Rejects with a `Refusal`. */
  async function read<Result>(
    { action, caller, log }: Omit<Call, "input">,
    use: (contextFor: (target?: string) => ReadContext) => Promise<Result>,
  ): Promise<Result> {
    let outcome = "ok";
    try {
      checkRate({ caller });
      const reach = vaultsOf(caller);
      return await use((target) => contextOf(caller, reach, selection.choose(reach, undefined, target)));
    } catch (error) {
      const refusal = asRefusal(error, action, log);
      outcome = refusal.code;
      throw refusal;
    } finally {
      log.info({ action, clientId: caller.clientId, outcome }, "action");
    }
  }

  return {
    run,
    read,
    actions,
    offered,
    resources,
    prompts: prompts.filter(({ scope }) => scopes.includes(scope)),
    vaultsOf,
    status: () => vaults.status(ceiling),
  };
}

function asRefusal(error: unknown, action: string, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  const isExpected = error instanceof VaultError;
  if (!isExpected || error.cause) log.error({ action, err: error }, "action failed");
  if (isExpected) return new Refusal(error.code, error.message);
  return new Refusal("unavailable", "The server failed unexpectedly. Its log tells the owner why.");
}
