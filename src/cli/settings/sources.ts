import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "dotenv";
import { errorCode, SetupError } from "../../base/errors.js";
import { isLoopbackHost } from "../../base/loopback.js";
import { givenName, ownName } from "./other-names.js";
import { asVariable, readSaved, type Saved, settingsFileIn } from "./saved.js";
import { flag, stateFolder } from "./values.js";

export type Variables = Record<string, string>;

/** Of the environment, `.env` in the working folder and the saved settings, the first that has a setting decides it. */
export function readVariables(): Variables {
  const [environment, dotEnv] = [setOnes(Object.entries(process.env)), readDotEnv()];
  const given = over(environment, dotEnv);
  const variables = withSaved(given, readSaved(settingsFileOf(given)));
  checkKeysStayHome(variables, environment, dotEnv);
  return variables;
}

/** The environment over `.env`. */
export function givenVariables(): Variables {
  return over(setOnes(Object.entries(process.env)), readDotEnv());
}

/** The `.env` that is read, if any. A coding client starts us in any project, so it may have been turned off. */
export function dotEnvFile(): string | undefined {
  const isOn = flag(true).safeParse(process.env.VAULTGATE_DOTENV?.trim() || undefined).data;
  if (isOn === undefined) throw new SetupError("VAULTGATE_DOTENV has to be true or false.");
  return isOn && existsSync(".env") ? resolve(".env") : undefined;
}

/** `.env` may be a stranger's, like a state folder that it names. It must not choose who gets a key from elsewhere. */
function checkKeysStayHome(variables: Variables, environment: Variables, dotEnv: Variables): void {
  const namesState = "VAULTGATE_STATE_DIR" in dotEnv && !("VAULTGATE_STATE_DIR" in environment);
  const isFromDotEnv = (name: string) => (name in dotEnv || namesState) && !(name in environment);
  const address = givenName("OBSIDIAN_BASE_URL", variables);
  const host = isFromDotEnv(address) && URL.parse(variables[address] ?? "")?.hostname;
  if (!host || isLoopbackHost(host)) return;
  const holdsKey = ([name, value]: [string, string]) =>
    ownName(name) === "OBSIDIAN_API_KEY" || (name === "OBSIDIAN_VAULTS" && value.includes("apiKey"));
  const [foreign] = Object.entries(variables).find((entry) => holdsKey(entry) && !isFromDotEnv(entry[0])) ?? [];
  if (foreign === undefined) return;
  throw new SetupError(
    `${address} in .env would send the key in ${foreign}, which is not from that file, to ${host}. ` +
      "Set both in one place, or set VAULTGATE_DOTENV=false if that file is not yours.",
  );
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
  const file = dotEnvFile();
  try {
    const text = file ? readFileSync(file, "utf8") : "";
    const variables = parse(text.replace(/^([^\n\r=#]*=[ \t]*)(.*)$/gm, literally));
    return setOnes(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]));
  } catch (error) {
    throw new SetupError(`Cannot read .env (${errorCode(error)}).`);
  }
}
