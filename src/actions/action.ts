import { z } from "zod";
import type { Scope } from "../base/scopes.js";
import type { Vaults } from "../vault/vaults.js";
import type { VaultView } from "../vault/view.js";
import type { Draft } from "../vault/writes/draft.js";

/** What a handler adds to the envelope. Keys beside `data` are those that clients expect at the top level. */
export interface Outcome {
  resultPath?: string;
  data: Record<string, unknown>;
}

export interface ActionContext {
  vaults: Vaults;
  /** The vault that the call names, by `vault` or by the prefix of its target. */
  vault: VaultView;
  /** An id without its vault prefix. Refuses an id from another vault. */
  address(id: string): string;
  noteId(path: string, vault?: string): string;
  noteUrl(path: string, vault?: string): string;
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
  /** Whether calling it twice does no more than calling it once. */
  idempotent: boolean;
  input: Input;
  output: Output;
  /** Whether `vault` may be `*`. */
  spansVaults?: true;
  /** The id of the note or folder that the call is about, which decides its vault and is audited. */
  target(input: z.output<Input>): string | undefined;
  run(input: z.output<Input>, context: ActionContext): Promise<z.output<Output> & Outcome>;
}

const vault = z.string().max(200).optional().describe("Vault id; omit for the default");

/** An action's arguments. Every action takes `vault`, and refuses arguments that it does not know. */
export function inputOf<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject({ ...shape, vault });
}

export function defineAction<Input extends z.ZodObject, Output extends z.ZodObject>(
  action: Action<Input, Output>,
): Action {
  return action as unknown as Action;
}
