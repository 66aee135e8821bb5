import type { FastifyReply } from "fastify";
import { sha256 } from "../../base/secrets.js";
import { Html, html } from "./html.js";
import { STYLESHEET } from "./stylesheet.js";

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "cache-control": "no-store",
  // Under no-referrer, a browser sends our own forms with `Origin: null`.
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "x-robots-tag": "noindex",
};

export interface Page {
  title: string;
  body: Html;
  nav?: Html;
  /** Ours, never a user's: added to the stylesheet as it is. */
  styles?: string;
}

/** Sends a whole page that runs no script, loads nothing and cannot be framed. */
export function sendPage(reply: FastifyReply, status: number, { title, body, nav, styles = "" }: Page): FastifyReply {
  const stylesheet = STYLESHEET + styles;
  // No form-action: Chromium applies it to every redirect after a form is sent, so approving would do nothing.
  const policy = `default-src 'none'; style-src 'sha256-${sha256(stylesheet).toString("base64")}'; base-uri 'none'; frame-ancestors 'none'`;
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Vaultgate</title>
<style>${new Html(stylesheet)}</style>
</head>
<body>
<header>
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 21V11a8 8 0 0 1 16 0v10zM12 13v4"/><circle cx="12" cy="11" r="2"/></svg>
Vaultgate
${nav}</header>
<main>${body}</main>
</body>
</html>
`;
  return reply
    .code(status)
    .headers({ ...HEADERS, "content-security-policy": policy })
    .send(page.markup);
}
