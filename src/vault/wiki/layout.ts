/** What the server's settings say of the wiki. */
export type WikiDefaults = { root?: string };
