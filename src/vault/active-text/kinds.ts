const AS_SAMPLE = "put it in an unindented ```text block with a blank line before it";

/** What each kind of active text is, and how to write it so that nothing runs or loads. */
export const ADVICE = {
  templater:
    'Templater would run "<%" as code, even in a code block. To show it as plain text, write "< %" with a space.',
  dataviewjs:
    "Dataview would run this block as JavaScript. To show the code as plain text, label the block js; " +
    "to add other text, put it outside the block.",
  "inline-script":
    'A plugin would run code that starts with its prefix, such as "$=". ' +
    'To show it as plain text, start the code with a word, as in "example: $= 1".',
  "dataview-query":
    "This Dataview query puts text together, which could make a remote image or code. Show fields as they are, " +
    'wrap sums in number() and leave out comments; or show it as plain text, in a ```text block that starts "example:".',
  "tasks-script":
    'The Tasks plugin would run "by function" or "{{…}}" as JavaScript. ' +
    "Use its built-in instructions, or show the query as plain text in a ```text block.",
  "plugin-block":
    "Obsidian or a plugin would run this block, or load an image for it. To show it as plain text, label the block text.",
  "remote-image":
    "Obsidian would load this image from the network. " +
    'Write it as a link, [text](url) without the "!", or embed a file of the vault with ![[name]].',
  "image-property":
    "A banner or card view would load this property's address as an image. " +
    'Keep it as a link in a property such as "source", or name a file of the vault.',
  html: `This HTML could load an address or run code. Write the address as a link, [text](url), or to show the HTML as plain text, ${AS_SAMPLE}.`,
  "deck-style": "Marp would load what this directive's CSS names. Show a file of the vault with ![bg](path) instead.",
  "script-link": `A javascript: link runs code. To show it as plain text, ${AS_SAMPLE}.`,
  tangled:
    "The note has too much code, HTML or brackets, or too many left open, to tell what Obsidian would run. " +
    "Close them, or write in another note.",
};

export type Kind = keyof typeof ADVICE;

export interface Finding {
  kind: Kind;
  offset: number;
  /** All that decides what runs or loads, and as little else as can be: a write may repeat it but not change it. */
  source: string;
}
