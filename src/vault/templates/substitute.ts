import type { Moment, unitOfTime } from "moment";
import { VaultError } from "../errors.js";
import { lineEnding, withLineEnding, withoutBom } from "../note/lines.js";

/** Gives the value of what stands between `{{` and `}}`, or undefined to leave it as it is. */
export type Resolver = (expression: string) => string | undefined;

/** A variable that takes an offset and a format, as in `{{date+3d:YYYY-MM-DD}}`. */
export interface DateVariable {
  date: Moment;
  format: string;
}

const MAX_ADDED_LENGTH = 10_000_000;
const PLACEHOLDER = /\{\{([^{}\r\n]{1,200})\}\}/g;
const DATE_EXPRESSION = /^([a-z]+)\s*(?:([+-]\d{1,6})([yqmwdhs])\s*)?(?::(.*))?$/i;

/** One pass, so a value is never expanded again. Templater code is passed over: a value put there would run. */
export function substitute(template: string, resolve: Resolver): string {
  const text = withoutBom(template);
  const ending = lineEnding(text);
  let addedLength = 0;
  const fill = (placeholder: string, expression: string) => {
    const value = resolve(expression.trim());
    if (value === undefined) return placeholder;
    addedLength += value.length;
    if (addedLength > MAX_ADDED_LENGTH) {
      throw new VaultError("too_large", "The variables add over 10 million characters to the template. Shorten them.");
    }
    return withLineEnding(value, ending);
  };
  return text
    .split(/(<%.*?(?:%>|$))/s)
    .map((part, index) => (index % 2 === 1 ? part : part.replace(PLACEHOLDER, fill)))
    .join("");
}

/** Obsidian's own variables, whose names ignore case. */
export function builtInVariables(title: string, dates: Map<string, DateVariable>): Resolver {
  return (expression) => {
    if (expression.toLowerCase() === "title") return title;
    const [, name = "", amount, unit, format] = DATE_EXPRESSION.exec(expression) ?? [];
    const variable = dates.get(name.toLowerCase());
    if (!variable) return undefined;
    const date = amount ? variable.date.clone().add(Number(amount), unit as unitOfTime.Base) : variable.date;
    return date.format(format?.trim() || variable.format);
  };
}
