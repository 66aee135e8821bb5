/** Something the owner has to put right. The command line prints its message as one line, with no stack. */
export class SetupError extends Error {}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
