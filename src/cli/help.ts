const USAGE = `Usage: vaultgate <command>

  setup             Choose vaults, publish them, and get the steps for ChatGPT and Claude.
  doctor            Connect as a hosted client does, and say what is wrong and how to fix it.
  service           Keep the facade running in the background: install, status, restart, uninstall.
  funnel            Publish the facade through Tailscale Funnel: on, off, status.

  serve [--demo]    Run the facade in this terminal. With --demo and no vault set, serve a copy of the demo vault.
  mcp [--http]      Serve programs on this computer: over stdio, or over HTTP behind MCP_AUTH_KEY.
  login             Sign in to the facade and print an access token, for curl.

  grants            List connected clients, limit them to vaults and folders, or revoke them.
  audit [<id>]      List the latest writes, or show what one changed.
  undo <id>         Take a write back.
  vaults            Show whether the vaults are open, or settle a closed one.
  secret            Show or rotate the admin secret.

The facade is the server that ChatGPT and Claude connect to. vaultgate <command> --help says more.
Settings come from the environment, then from .env in this folder, then from what setup saved.`;

const JSON_AND_IDS = "--json prints JSON. An id may be cut to its first 4 characters, as long as they are unique.";

const PAGES = new Map(
  Object.entries({
    setup: `Usage: vaultgate setup [options]

Asks what to share with ChatGPT and Claude, saves the answers, and says how to connect. Run it again to change them.
An option answers its question. Without a terminal it asks nothing, keeps earlier answers and publishes nothing.

  --vault <vault>       A vault's folder, or its name in Obsidian. Repeat it for several; the first is the default.
  --access <level>      read (the default), add (also create notes, add text, manage tasks) or edit (also rewrite).
  --hide <folder>       A folder that no client may see. Repeat it for several, or give none.
  --public-url <url>    The HTTPS address, or none. Default: this computer's Tailscale name.
  --funnel              Publish through Tailscale Funnel. --no-funnel leaves Funnel as it is.
  --autostart           Run in the background, now and at each login. --no-autostart leaves the service as it is.
  --client <name>       Print only this local client's configuration: claude-desktop, claude-code, codex, cursor,
                        vscode, gemini, zed, opencode, or none.
  --defaults            Ask nothing, even in a terminal.

Example: vaultgate setup --vault ~/Notes --access add --hide Journal --funnel --autostart`,

    doctor: `Usage: vaultgate doctor [--json] [--timeout <seconds>]

Checks the settings, the vaults and the state folder. Then it connects through the public URL as ChatGPT and Claude do,
searches once, and removes its own grant. It changes no note, and exits with 1 if a check fails.

  --timeout <seconds>   How long each request may take. Default: 10, which is what Claude allows a sign-in step.`,

    service: `Usage: vaultgate service [status] [--json]
       vaultgate service install [--ignore-environment]
       vaultgate service restart | uninstall

Runs the facade in the background with launchd or systemd, and starts it again if it fails.

  status      Whether it is running, and why not. It exits with 1 unless all is well.
  install     Install and start it, with the saved settings and this folder's .env. Run it again after moving
              Vaultgate or Node. It refuses if a setting exists only in this terminal, unless told to ignore that.
  restart     Take up changed settings, or an upgrade.
  uninstall   Stop and remove it. Settings, grants and logs stay.
  run         What the service runs: the facade, with a log file that rotates. It takes --log <file>, and
              --folder <folder> for the folder that has .env.`,

    funnel: `Usage: vaultgate funnel [status] [--json]
       vaultgate funnel on | off

  status    What Tailscale serves, and to whom. It exits with 1 unless the facade is published, and safely.
  on        Publish the facade at CHATGPT_FACADE_PUBLIC_URL, and nothing else.
  off       Remove the mounts that lead to the facade, and no others.`,

    serve: `Usage: vaultgate serve [--demo]

Runs the facade, which ChatGPT and Claude connect to, until you stop it. It listens on 127.0.0.1:3020 unless
CHATGPT_FACADE_HOST or CHATGPT_FACADE_PORT says otherwise, and logs to standard error.

  --demo    If no vault is set, serve a writable copy of the demo vault.`,

    mcp: `Usage: vaultgate mcp [--http]

Serves programs on this computer, over stdio. They get every tool and may write, unless VAULTGATE_TOOLSETS or
VAULTGATE_READ_ONLY says otherwise. With no vault set, it serves those in Obsidian's own list.
vaultgate setup prints the configuration for each client.

  --http    Listen on 127.0.0.1:3010 instead. Clients send MCP_AUTH_KEY as a Bearer token.`,

    login: `Usage: vaultgate login [--url <url>] [--scope <list>] [--browser]

Signs in to the facade and prints an access token, for curl. The grant ends when the token does.

  --url <url>       Another facade than the one in the settings; you approve it in a browser.
  --scope <list>    The scopes to ask for, separated by commas. Default: read and write.
  --browser         Approve in a browser even though the admin secret is at hand.`,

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

export function helpFor(command = ""): string {
  return PAGES.get(command) ?? USAGE;
}
