import { z } from "zod";
import { type Caller, READ, type Scope } from "../base/scopes.js";
import type { VaultSet } from "../vault/vault-set.js";
import type { VaultView } from "../vault/view.js";
import type { WikiDefaults } from "../vault/wiki/layout.js";
import type { Draft } from "../vault/writes/draft.js";

/** What a handler adds to the envelope. Keys beside `data` are those that clients expect at the top level. */
export interface Outcome {
  resultPath?: string;
  data: Record<string, unknown>;
}

/** Travels beside the envelope, and so outside its limit of size. */
export interface Image {
  bytes: Buffer;
  mimeType: string;
}

export interface ActionContext {
  caller: Caller;
  vaults: VaultSet;
  /** The vault that the call names, by `vault` or by the prefix of its target. */
  vault: VaultView;
  /** An id without its vault prefix. Refuses an id from another vault. */
  address(id: string): string;
  noteId(path: string, vault?: string): string;
  noteUrl(path: string, vault?: string): string;
  /** Makes this the vault of later calls that name none. */
  selectVault(id: string): void;
  wikiDefaults: WikiDefaults;
  /** The audited way to change notes. Adds `data.writeId` if anything changed. */
  write<Result extends Outcome>(plan: (draft: Draft) => Promise<Result>): Promise<Result>;
}

/** Everything about one action. Its MCP tool, POST route, OpenAPI operation and reference entry all come from this. */
export interface Action<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  /** At most 300 characters, which is all that some OpenAPI clients take. */
  description: string;
  scope: Scope;
  /** Serves instead of `scope`, for an action whose `basis` says which of the two a call needs. */
  otherScope?: Scope;
  /** Whether calling it twice does no more than calling it once. */
  idempotent: boolean;
  /** For an action that is offered under write, although some calls replace or remove and need dangerous-write. */
  mayDestroy?: true;
  input: Input;
  output: Output;
  /** Whether `vault` may be `*`. */
  spansVaults?: true;
  /** It changes what later calls mean, so a server with several clients does not have it. */
  needsOneClient?: true;
  /** The id of the note or folder that the call is about, which decides its vault and is audited. */
  target(input: z.output<Input>): string | undefined;
  /** For an action whose vault, scope and target are not in its arguments but in what they refer to. */
  basis?(
    input: z.output<Input>,
    vaults: VaultSet,
    caller: Caller,
  ): Promise<{ vault?: string; scope: Scope; target?: string }>;
  run(input: z.output<Input>, context: ActionContext): Promise<z.output<Output> & Outcome & { image?: Image }>;
}

/** A path, a heading, a date or the like. Only a note's own text may be longer. */
export const shortText = z.string().max(2000);

const vault = z.string().max(200).optional().describe("Vault id; omit for the default");

/** An action's arguments. Every action takes `vault`, and refuses arguments that it does not know. */
export function inputOf<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject({ ...shape, vault });
}

/** Every write takes these. The pipeline acts on them, and handlers never see them. */
const EVERY_WRITE = {
  dryRun: z.boolean().optional().describe("Only show the diff"),
  requestId: z.string().min(1).max(200).optional().describe("Unique; makes a retry safe"),
};

/** The scope under which someone who holds these scopes would use the action. */
export function scopeFor({ scope, otherScope }: Action, held: readonly Scope[]): Scope {
  return otherScope && !held.includes(scope) && held.includes(otherScope) ? otherScope : scope;
}

export function defineAction<Input extends z.ZodObject, Output extends z.ZodObject>(
  action: Action<Input, Output>,
): Action {
  const input = action.scope === READ ? action.input : action.input.extend(EVERY_WRITE);
  return { ...action, input } as unknown as Action;
}
