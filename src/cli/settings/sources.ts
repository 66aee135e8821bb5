import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { errorCode, SetupError } from "../../base/errors.js";

export type Variables = Record<string, string>;

/** The environment over `.env` in the working folder. An empty value counts as unset. */
export function readVariables(): Variables {
  const isSet = (entry: [string, string | undefined]): entry is [string, string] => Boolean(entry[1]?.trim());
  const entries = [...Object.entries(readDotEnv()), ...Object.entries(process.env)].filter(isSet);
  return Object.fromEntries(entries.map(([name, value]) => [name, value.trim()]));
}

/** dotenv ends a bare value at any #, and reads the \n of "C:\notes" as a line break. Both would change a folder. */
function literally(line: string, start: string, rest: string): string {
  const value = /^"([^"]*)"/.exec(rest)?.[1] ?? (/^["'`#]/.test(rest) ? undefined : rest.split(/\s#/)[0]?.trim());
  return value === undefined || value.includes("`") ? line : `${start}\`${value}\``;
}

function readDotEnv(): Variables {
  try {
    const variables = parse(readFileSync(".env", "utf8").replace(/^([^\n\r=#]*=[ \t]*)(.*)$/gm, literally));
    return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return {};
    throw new SetupError(`Cannot read .env (${errorCode(error)}).`);
  }
}
