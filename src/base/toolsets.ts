/** `app` drives the owner's screen, so hosted clients never get it. */
export const FACADE_TOOLSETS = ["core", "notes", "links", "formats", "wiki"] as const;
export const TOOLSETS = [...FACADE_TOOLSETS, "app"] as const;

export type Toolset = (typeof TOOLSETS)[number];
