import type { ConfigReader } from "../config.js";

export interface ActiveText {
  kind: string;
  /** From 0, in the new text. */
  line: number;
  advice: string;
}

/** The first text that Obsidian would run or load in `after` and not in `before`. So far: Templater only. */
export async function addedActiveText(
  before: string,
  after: string,
  _readConfig: ConfigReader,
): Promise<ActiveText | undefined> {
  if (!after.includes("<%") || before.includes("<%")) return undefined;
  const line = after.slice(0, after.indexOf("<%")).split("\n").length - 1;
  return { kind: "templater", line, advice: "Templater would run <% as code. Write &lt;% to show it as plain text." };
}
