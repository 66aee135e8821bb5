/** Markup that is safe to send. Only the `html` tag and the page layout make it. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type Fragment = Html | string | number | false | null | undefined | readonly Fragment[];

/** Escapes every value that is not itself `html`. Put attribute values in double quotes. */
export function html(strings: TemplateStringsArray, ...values: Fragment[]): Html {
  return new Html(String.raw({ raw: strings }, ...values.map(render)));
}

function render(value: Fragment): string {
  if (value instanceof Html) return value.markup;
  if (Array.isArray(value)) return value.map(render).join("");
  if (value === false || value === null || value === undefined) return "";
  return String(value).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
