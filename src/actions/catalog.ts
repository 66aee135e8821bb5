import { TOOLSETS, type Toolset } from "../base/toolsets.js";
import type { Action } from "./action.js";
import type { Offers } from "./offers.js";

/** A server loads only the toolsets that it offers. */
const LOADERS: Record<Toolset, () => Promise<Offers>> = {
  core: () => import("./core/toolset.js"),
  notes: () => import("./notes/toolset.js"),
  links: () => import("./links/toolset.js"),
  formats: () => import("./formats/toolset.js"),
  wiki: () => import("./wiki/toolset.js"),
  app: () => import("./app/toolset.js"),
};

/** In the order in which they are published. A later toolset may widen an action, by defining its name again. */
export async function offersOf(wanted: readonly Toolset[]) {
  const toolsets = await Promise.all(TOOLSETS.filter((name) => wanted.includes(name)).map((name) => LOADERS[name]()));
  const byName = new Map(toolsets.flatMap(({ actions }) => actions).map((action) => [action.name, action]));
  return {
    actions: [...byName.values()],
    resources: toolsets.flatMap(({ resources = [] }) => resources),
    prompts: toolsets.flatMap(({ prompts = [] }) => prompts),
    toolsetsOff: TOOLSETS.filter((name) => !wanted.includes(name)),
  };
}

/** The first of these toolsets that has such an action. This loads them, so it is for explaining a refusal only. */
export async function toolsetWith(among: Toolset[], fits: (action: Action) => boolean): Promise<Toolset | undefined> {
  for (const name of among) if ((await LOADERS[name]()).actions.some(fits)) return name;
  return undefined;
}
