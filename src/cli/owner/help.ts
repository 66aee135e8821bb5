const JSON_AND_IDS = "--json prints JSON. An id may be cut to its first 4 characters, as long as they are unique.";

export const OWNER_HELP = new Map(
  Object.entries({
    grants: `Usage: vaultgate grants [list] [--all]
       vaultgate grants limit <id> <options>
       vaultgate grants revoke <id>... | --all

A grant is one approval of one client. Changes count at once, whether or not the server is running.

  list      The connected clients. With --all, expired and revoked ones too.
  revoke    End grants. The client has to be approved again.
  limit     Say where a client may go. Repeat an option to give several values.
    --hide <folder>       Hide this folder as well.
    --unhide <folder>     Stop hiding it.
    --read <folder>       Read only in these folders.
    --write <folder>      Write only in these folders.
    --vault <id>          Use only these vaults.
    --clear               Drop its present vault and folder limits first.
    --drop-scope <scope>  Take away write or dangerous-write.
    --only                Leave other connections from the same host alone. Otherwise they are
                          limited too, which only ever takes away.

A folder is Areas/Health, from the top of the vault, or work:Areas/Health for one vault.
${JSON_AND_IDS}

Example: vaultgate grants limit 3f2a --hide Private --write Inbox --write Projects`,

    audit: `Usage: vaultgate audit [--limit <count>]
       vaultgate audit <write id>

Lists the latest attempts to write, newest first: 20 unless you give --limit. With an id, shows what that write changed.
${JSON_AND_IDS}`,

    undo: `Usage: vaultgate undo <write id> [--dry-run]

Takes back one write, and keeps later edits elsewhere in the note. It refuses if the written part has changed since.
vaultgate audit lists the ids. --dry-run shows what would change, and changes nothing.
${JSON_AND_IDS}`,

    vaults: `Usage: vaultgate vaults [status]
       vaultgate vaults settle <vault id>

  status    The server's state, and whether each vault is open. It fails if one is closed.
  settle    Open a vault that closed because a hidden folder moved. This accepts the folders as they
            are now: notes that have left a hidden folder become visible.

--json prints JSON.`,

    secret: `Usage: vaultgate secret [show]
       vaultgate secret rotate [--revoke]

The admin secret approves clients and opens the console.

  show      Print it.
  rotate    Replace it and print the new one. Running servers switch at once, and console sessions end.
            Connected clients stay connected unless you add --revoke.

--json prints JSON.`,
  }),
);
