import { readFileSync } from "node:fs";
import { parse } from "dotenv";
import { errorCode, SetupError } from "../../base/errors.js";
import { asVariable, readSaved, type Saved, settingsFileIn } from "./saved.js";
import { stateFolder } from "./values.js";

export type Variables = Record<string, string>;

/** Of the environment, `.env` in the working folder and the saved settings, the first that has a setting decides it. */
export function readVariables(): Variables {
  const given = givenVariables();
  return withSaved(given, readSaved(settingsFileOf(given)));
}

/** The environment over `.env`. */
export function givenVariables(): Variables {
  return { ...setOnes(Object.entries(readDotEnv())), ...setOnes(Object.entries(process.env)) };
}

export function settingsFileOf(given: Variables): string {
  return settingsFileIn(stateFolder.parse(given.VAULTGATE_STATE_DIR));
}

export function withSaved(given: Variables, saved: Saved): Variables {
  const variables = setOnes(Object.entries(saved).map(([name, value]) => [name.toUpperCase(), asVariable(value)]));
  if (variables.VAULTGATE_STATE_DIR) {
    throw new SetupError(`Move VAULTGATE_STATE_DIR from ${settingsFileOf(given)} to the environment or .env.`);
  }
  // Someone who names a vault for one run means that one, and not the saved ones as well.
  const hasVaults = Object.keys(given).some(namesVaults);
  const kept = Object.entries(variables).filter(([name]) => !(hasVaults && namesVaults(name)));
  return { ...Object.fromEntries(kept), ...given };
}

function namesVaults(name: string): boolean {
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
