import { SetupError } from "../../base/errors.js";

/** Takes the subcommand off the arguments. The first of `names` is the default. */
export function subcommand<const Name extends string>(
  command: string,
  args: string[],
  names: [Name, ...Name[]],
): [Name, string[]] {
  const [first, ...rest] = args;
  if (first === undefined || (first.startsWith("-") && !names.some((name) => rest.includes(name))))
    return [names[0], args];
  const name = names.find((each) => each === first);
  if (name) return [name, rest];
  throw misuse(command, `After "${command}" comes one of: ${names.join(", ")}.`);
}

export function misuse(command: string, problem: string): SetupError {
  return new SetupError(`${problem} See vaultgate ${command} --help.`);
}
