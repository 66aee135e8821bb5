import type { FastifyInstance } from "fastify";
import { obsidianUrl } from "../actions/note-urls.js";
import type { Facade } from "./facade.js";
import { html } from "./pages/html.js";
import { sendPage } from "./pages/page.js";

/** Assistants cite only web URLs, so this one hands over to Obsidian. It is public, and never looks at the vault. */
export function openRoute(app: FastifyInstance, { taggedVaults }: Facade): void {
  app.get<{ Params: { tag: string; "*": string } }>("/open/:tag/*", (request, reply) => {
    const { tag, "*": path } = request.params;
    const link = obsidianUrl(taggedVaults.get(tag), path);
    // A redirect would leave a blank tab, and no explanation on a device without Obsidian.
    return sendPage(reply.header("refresh", `0; url=${link}`), 200, {
      title: "Open in Obsidian",
      body: html`<h1>Opening in Obsidian</h1>
        <p>If nothing happens, <a href="${link}">open the note</a> on a device that has this vault.</p>`,
    });
  });
}
