import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { errorCode, SetupError } from "../../base/errors.js";
import { ownName } from "./other-names.js";
import { asVariable, readSaved, type Saved, settingsFileIn } from "./saved.js";
import { flag, stateFolder } from "./values.js";

export type Variables = Record<string, string>;

/** Of the environment, `.env` in the working folder and the saved settings, the first that has a setting decides it. */
export function readVariables(): Variables {
  const given = givenVariables();
  return withSaved(given, readSaved(settingsFileOf(given)));
}

/** The environment over `.env`. A coding client starts us in any project, whose `.env` is then not to be trusted. */
export function givenVariables(): Variables {
  const environment = setOnes(Object.entries(process.env));
  const usesDotEnv = flag(true).safeParse(environment.VAULTGATE_DOTENV).data;
  if (usesDotEnv === undefined) throw new SetupError("VAULTGATE_DOTENV has to be true or false.");
  return usesDotEnv ? over(environment, setOnes(Object.entries(readDotEnv()))) : environment;
}

export function settingsFileOf(given: Variables): string {
  return settingsFileIn(stateFolder.parse(given.VAULTGATE_STATE_DIR));
}

export function savedVariables(saved: Saved): Variables {
  return setOnes(Object.entries(saved).map(([name, value]) => [name.toUpperCase(), asVariable(value)]));
}

export function withSaved(given: Variables, saved: Saved): Variables {
  const variables = savedVariables(saved);
  if (variables.VAULTGATE_STATE_DIR) {
    throw new SetupError(`Move VAULTGATE_STATE_DIR from ${settingsFileOf(given)} to the environment or .env.`);
  }
  // Someone who names a vault for one run means that one, and not the saved ones as well.
  const hasVaults = Object.keys(given).some(namesVaults);
  const kept = Object.entries(variables).filter(([name]) => !(hasVaults && namesVaults(name)));
  return over(given, Object.fromEntries(kept));
}

/** The first source wins, whichever of a setting's names each uses. */
function over(first: Variables, second: Variables): Variables {
  const decided = new Set(Object.keys(first).map(ownName));
  return { ...Object.fromEntries(Object.entries(second).filter(([name]) => !decided.has(ownName(name)))), ...first };
}

export function namesVaults(name: string): boolean {
  return /^OBSIDIAN_VAULT(S$|_)/.test(name);
}

/** An empty value counts as unset. */
function setOnes(entries: [string, string | undefined][]): Variables {
  return Object.fromEntries(entries.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])));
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
