export const SETUP_HELP = `Usage: vaultgate setup [options]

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

Example: vaultgate setup --vault ~/Notes --access add --hide Journal --funnel --autostart`;
