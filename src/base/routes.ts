/** Where the facade has the POST actions and their manifest. The local server has them there unless told otherwise. */
export const USUAL_PATHS = { actions: "/chatgpt/actions", manifest: "/.well-known/obsidian-chatgpt-manifest.json" };
