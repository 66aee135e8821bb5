import { type Html, html } from "./html.js";

interface Choice {
  name: string;
  value?: string;
  title: string;
  detail?: string;
  isTicked: boolean;
  /** Ticked for good. A browser does not send it. */
  isFixed?: boolean;
}

export function choice({ name, value = "on", title, detail, isTicked, isFixed }: Choice): Html {
  const state = isFixed ? html` checked disabled` : isTicked && html` checked`;
  return html`<label class="choice"><input type="checkbox" name="${name}" value="${value}"${state}>
<span>${title}${detail && html`<small>${detail}</small>`}</span></label>
`;
}
