import { SetupError } from "../../base/errors.js";
import { readSaved } from "../settings/saved.js";
import { parseSettings } from "../settings/schema.js";
import { givenVariables, namesVaults, savedVariables, settingsFileOf, type Variables } from "../settings/sources.js";
import { namedVaults } from "../settings/vaults.js";

export type Earlier = ReturnType<typeof readEarlier>;

/** The settings as setup finds them. It is how invalid ones get put right, so it reads what it can. */
export function readEarlier() {
  const given = givenVariables();
  const file = settingsFileOf(given);
  const saved = unlessRefused(() => readSaved(file));
  const answers = savedVariables(saved ?? {});
  const [validAnswers, validGiven] = [validOnes(answers), validOnes(given)];
  // Unlike a server, setup puts what it saved first: those are the owner's earlier answers.
  const hasVaults = Object.keys(validAnswers).some(namesVaults);
  const others = Object.entries(validGiven).filter(([name]) => !(hasVaults && namesVaults(name)));
  const { VAULTGATE_STATE_DIR: _misplaced, ...first } = validAnswers;
  const variables = { ...Object.fromEntries(others), ...first };
  const settings = parseSettings(variables);
  return {
    given,
    file,
    saved: saved ?? {},
    isUnreadable: saved === undefined,
    /** Saving would lose something that the owner wrote. */
    isDamaged: saved === undefined || Object.keys(validAnswers).length < Object.keys(answers).length,
    variables,
    settings,
    vaults: unlessRefused(() => namedVaults(settings, variables)) ?? [],
  };
}

function validOnes(variables: Variables): Variables {
  const isValid = ([name, value]: [string, string]) => unlessRefused(() => parseSettings({ [name]: value }));
  return Object.fromEntries(Object.entries(variables).filter(isValid));
}

function unlessRefused<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof SetupError) return undefined;
    throw error;
  }
}
