/** Characters that command a terminal, reorder text or hide in it. Tabs, and the joiners of emoji and scripts, are harmless. */
export const UNSEEN = /(?![\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Spells those out, so that a name or a note cannot pass for something else. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}
