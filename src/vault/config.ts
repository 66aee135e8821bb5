/**
 * Reads a JSON file of the vault's config folder, such as `daily-notes.json`, or with a leading slash one at the top
 * of the vault. A missing file gives `undefined`;
 * a damaged or unreadable one is an error, because guessing would put notes in the wrong place.
 */
export type ConfigReader = (file: string) => Promise<unknown>;
