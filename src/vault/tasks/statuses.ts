import { VaultError } from "../errors.js";
import type { Status, TaskSettings } from "./settings.js";

export const STATE_OF_TYPE = {
  TODO: "incomplete",
  ON_HOLD: "incomplete",
  IN_PROGRESS: "in-progress",
  DONE: "completed",
  CANCELLED: "cancelled",
  NON_TASK: "non-task",
} as const;

const NAMED_STATES = new Map<string, Pick<Status, "type" | "symbol">>([
  ["incomplete", { type: "TODO", symbol: " " }],
  ["in-progress", { type: "IN_PROGRESS", symbol: "/" }],
  ["completed", { type: "DONE", symbol: "x" }],
  ["cancelled", { type: "CANCELLED", symbol: "-" }],
]);

/** To the plugin a symbol that is not in its settings, even `X`, is an open task. */
export function statusOf(symbol: string, { statuses }: TaskSettings): Status {
  const unknown: Status = { symbol, name: "Unknown", nextStatusSymbol: "x", type: "TODO" };
  return statuses.find((status) => status.symbol === symbol) ?? unknown;
}

/** The status that `wanted` (a state, or one of the vault's symbols or names) means for a task now in `current`. */
export function chooseStatus(wanted: string, current: Status, { statuses }: TaskSettings): Status {
  const name = wanted.trim().toLowerCase();
  const state = NAMED_STATES.get(name);
  if (state?.type === current.type) return current;
  const ofType = statuses.filter(({ type }) => type === state?.type);
  const chosen =
    // Where a click on the checkbox leads to this state, go the same way.
    ofType.find(({ symbol }) => symbol === current.nextStatusSymbol) ??
    ofType.find(({ symbol }) => symbol === state?.symbol) ??
    ofType[0] ??
    statuses.find(({ symbol }) => wanted === symbol || wanted === `[${symbol}]`) ??
    statuses.find((status) => name !== "" && status.name.trim().toLowerCase() === name);
  if (chosen) return chosen;
  const states = [...NAMED_STATES].filter(([, { type }]) => statuses.some((status) => status.type === type));
  throw new VaultError(
    "invalid_input",
    `This vault has no status ${JSON.stringify(wanted.slice(0, 50))}. Use ${states.map(([key]) => key).join(", ")}, ` +
      `or a symbol or name from its Tasks settings: ${statuses.map((s) => `[${s.symbol}] ${s.name}`).join(", ")}.`,
  );
}

/** A new occurrence takes the first open status that clicking on from the completed one would reach. */
export function symbolOfNextOccurrence(done: Status, settings: TaskSettings): string {
  const chain: Status[] = [];
  for (let status = done; chain.length <= settings.statuses.length && status.nextStatusSymbol.length > 0; ) {
    status = statusOf(status.nextStatusSymbol, settings);
    chain.push(status);
  }
  const open = chain.find(({ type }) => type === "TODO") ?? chain.find(({ type }) => type === "IN_PROGRESS");
  return open?.symbol ?? " ";
}
