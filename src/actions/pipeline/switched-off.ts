import type { Toolset } from "../../base/toolsets.js";
import type { Action } from "../action.js";
import { toolsetWith } from "../catalog.js";
import { isValid } from "./validate.js";

export interface ToolsetOptions {
  toolsetsOff?: Toolset[];
  /** The setting that turns toolsets on, for a refusal to name. */
  toolsetSetting?: "VAULTGATE_TOOLSETS";
}

/** Says which toolset that is off has the action, or, given arguments, has a wider form of it that takes them. */
export async function switchedOff(
  { toolsetsOff = [], toolsetSetting }: ToolsetOptions,
  name: string,
  input?: unknown,
): Promise<string | undefined> {
  const fits = (action: Action) => action.name === name && (input === undefined || isValid(action, input));
  const toolset = await toolsetWith(toolsetsOff, fits);
  if (!toolset) return undefined;
  const lack = `${input === undefined ? name : `This use of ${name}`} needs the ${toolset} toolset`;
  if (toolset === "app" && !toolsetSetting) return `${lack}, which only the local server has.`;
  return `${lack}, which is off. The server's owner can add it to ${toolsetSetting ?? "CHATGPT_FACADE_TOOLSETS"}.`;
}
