import { parseArgs } from "node:util";
import { SetupError } from "../../base/errors.js";
import { isConnected } from "../../owner/grants.js";
import { counted } from "../../owner/words.js";
import { adminSecretFile, adminSecretSource, knownAdminSecret, rotateAdminSecret } from "../settings/admin-secret.js";
import type { Settings } from "../settings/schema.js";
import { advise, JSON_OPTION, print } from "./output.js";
import { requireState, withGrants } from "./state.js";
import { subcommand } from "./subcommand.js";

export async function run(argv: string[], settings: Settings): Promise<void> {
  const [name, args] = subcommand("secret", argv, ["show", "rotate"]);
  await { show, rotate }[name](args, settings);
}

function show(args: string[], settings: Settings): void {
  const { values } = parseArgs({ args, options: JSON_OPTION });
  const source = adminSecretSource(settings);
  if (!settings.CHATGPT_FACADE_ADMIN_SECRET) requireState(source);
  const secret = knownAdminSecret(settings) ?? "";
  print({ data: { secret, source }, lines: [secret] }, values);
}

async function rotate(args: string[], settings: Settings): Promise<void> {
  const { values } = parseArgs({ args, options: { ...JSON_OPTION, revoke: { type: "boolean" } } });
  if (settings.CHATGPT_FACADE_ADMIN_SECRET)
    throw new SetupError(
      "The secret comes from CHATGPT_FACADE_ADMIN_SECRET. Change it there, or remove it to have one made, then restart " +
        "the server. To disconnect clients as well, run vaultgate grants revoke --all.",
    );
  requireState(adminSecretFile(settings));
  await withGrants(settings, (book) => {
    const secret = rotateAdminSecret(settings);
    // Listed only now, so that a grant approved with the old secret at the last moment is among them.
    const grants = book.list().filter(isConnected);
    if (values.revoke) book.revoke(grants);
    const [revoked, stillConnected] = values.revoke ? [grants.length, 0] : [0, grants.length];
    print({ data: { secret, revoked, stillConnected }, lines: [secret] }, values);
    advise("The old secret has stopped working.");
    if (revoked > 0) advise(`Revoked ${counted(revoked, "connection")}.`);
    if (stillConnected > 0)
      advise(
        `That leaves ${counted(stillConnected, "connection")} working. If the old secret leaked, run vaultgate grants revoke --all.`,
      );
  });
}
