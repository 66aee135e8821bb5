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

function readDotEnv(): Variables {
  try {
    return parse(readFileSync(".env", "utf8"));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return {};
    throw new SetupError(`Cannot read .env (${errorCode(error)}).`);
  }
}
