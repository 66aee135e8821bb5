/** Where the facade has the POST actions and their manifest. The local server has them there unless told otherwise. */
export const USUAL_PATHS = { actions: "/chatgpt/actions", manifest: "/.well-known/obsidian-chatgpt-manifest.json" };

/** The path of a public URL, which is empty at the root. */
export const prefixOf = (publicUrl: string): string => new URL(publicUrl).pathname.replace(/\/$/, "");
