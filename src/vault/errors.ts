export type VaultErrorCode =
  "invalid_input" | "forbidden" | "not_found" | "conflict" | "ambiguous" | "too_large" | "unavailable";

/** A refusal that the caller can act on. The message says what to do next and holds no host path. */
export class VaultError extends Error {
  readonly code: VaultErrorCode;

  constructor(code: VaultErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The plugin as a whole cannot be used. The message names no file or folder. */
export class PluginError extends VaultError {
  constructor(message: string) {
    super("unavailable", message);
  }
}

/** Obsidian is closed or does not answer, as opposed to being set up wrongly. */
export class AppAwayError extends PluginError {}

/** A change was sent to the store, and there is no telling yet whether it has been made or will be. */
export class InDoubtError extends VaultError {}
