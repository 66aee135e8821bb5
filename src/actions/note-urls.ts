import { createHmac } from "node:crypto";

const TAG_CHARS = 10;

type Vault = { id: string; name: string };
export type NoteUrl = (vault: Vault, path: string) => string;

/** With no vault, Obsidian looks for the file in the one that is open. */
export function obsidianUrl(vault: Vault | undefined, path: string): string {
  return `obsidian://open?${vault ? `vault=${encode(vault.name)}&` : ""}file=${encode(path)}`;
}

export type TaggedVaults = ReadonlyMap<string, Vault>;

/** In a public URL a tag stands for the vault. An id can be guessed, and the page would then tell the vault's name. */
export function tagVaults(vaults: Vault[], key: string): TaggedVaults {
  const tagOf = ({ id }: Vault) => createHmac("sha256", key).update(id).digest("hex").slice(0, TAG_CHARS);
  return new Map(vaults.map((vault) => [tagOf(vault), vault]));
}

/** Hosted assistants cite only web URLs; the page at this one hands over to `obsidianUrl`. */
export function webUrls(publicUrl: string, tagged: TaggedVaults): NoteUrl {
  const tags = new Map([...tagged].map(([tag, { id }]) => [id, tag]));
  return ({ id }, path) => `${publicUrl}/open/${tags.get(id)}/${encodedPath(path)}`;
}

export function encodedPath(path: string): string {
  return path.split("/").map(encode).join("/");
}

/** Brackets are escaped too, since a model will put the URL in a Markdown link. */
function encode(text: string): string {
  return encodeURIComponent(text).replaceAll("(", "%28").replaceAll(")", "%29");
}
