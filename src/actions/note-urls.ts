export type NoteUrl = (vault: { id: string; name: string }, path: string) => string;

export const obsidianUrl: NoteUrl = ({ name }, path) => `obsidian://open?vault=${encode(name)}&file=${encode(path)}`;

/** Hosted assistants cite only web URLs; the page at this one hands over to `obsidianUrl`. */
export function webUrls(publicUrl: string): NoteUrl {
  return ({ id }, path) => `${publicUrl}/open/${encodedPath(`${id}/${path}`)}`;
}

export function encodedPath(path: string): string {
  return path.split("/").map(encode).join("/");
}

/** Brackets are escaped too, since a model will put the URL in a Markdown link. */
function encode(text: string): string {
  return encodeURIComponent(text).replaceAll("(", "%28").replaceAll(")", "%29");
}
