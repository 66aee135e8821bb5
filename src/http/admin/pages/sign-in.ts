import { html } from "../../pages/html.js";
import type { Page } from "../../pages/page.js";
import { alert } from "./frame.js";

export function signInPage(action: string, problem?: string): Page {
  const body = html`
<h1>Sign in to the console</h1>
${problem && alert(problem)}
<form method="post" action="${action}">
<label for="admin_secret">Your Vaultgate admin secret</label>
<input id="admin_secret" name="admin_secret" type="password" autocomplete="current-password" required autofocus aria-describedby="advice">
<small id="advice">To see it, run <code>vaultgate secret</code> in a terminal.</small>
<div class="buttons"><button class="primary">Sign in</button></div>
</form>`;
  return { title: "Sign in", body };
}
