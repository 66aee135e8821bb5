import { z } from "zod";
import type { AuditEntry } from "../../audit/log.js";
import { type Caller, DANGEROUS_WRITE, WRITE } from "../../base/scopes.js";
import { undoWrite as undo } from "../../vault/edits/undo.js";
import { VaultError } from "../../vault/errors.js";
import { changedPaths } from "../../vault/writes/change.js";
import { OWNER } from "../../vault/writes/writer.js";
import { defineAction, inputOf } from "../action.js";
import { writeOutput } from "../write-result.js";

const MAX_LISTED = 20;

/** The owner may undo any write, and a client only its own. */
const authorFor = ({ grantId }: Caller) => (grantId === OWNER ? undefined : grantId);

export const undoWrite = defineAction({
  name: "undo_write",
  title: "Undo a write",
  description:
    "Take back one of your writes. Later edits elsewhere in the note stay; refused if what it wrote has changed.",
  scope: WRITE,
  otherScope: DANGEROUS_WRITE,
  idempotent: true,
  input: inputOf({ writeId: z.string().max(100).describe("data.writeId of the write") }),
  output: writeOutput({ undone: z.string(), filePaths: z.array(z.string()).optional(), total: z.number().optional() }),
  target: () => undefined,
  async basis({ writeId }, vaults, caller) {
    const { vault, changes, record } = await vaults.pastWrite(writeId, authorFor(caller));
    // An undo's own record holds the scope that it needed, so undoing an undo needs the same.
    const scope = (record as AuditEntry | null)?.needed ?? DANGEROUS_WRITE;
    return { vault, scope, target: changedPaths(changes)[0] ?? changes.at(-1)?.path };
  },
  run: ({ writeId }, context) =>
    context.write(async (draft) => {
      // Read again under the lock: another undo of it may have been ahead in the queue.
      const write = await context.vaults.pastWrite(writeId, authorFor(context.caller));
      if (write.vault !== context.vault.id) {
        throw new VaultError("invalid_input", `That write was in the vault ${write.vault}. Leave vault out.`);
      }
      const paths = await undo(draft, write, write.changes);
      const filePath = paths[0] ?? "";
      return {
        resultPath: filePath,
        data: {
          filePath,
          undone: writeId,
          ...(paths.length > 1 && { filePaths: paths.slice(0, MAX_LISTED), total: paths.length }),
        },
      };
    }),
});
