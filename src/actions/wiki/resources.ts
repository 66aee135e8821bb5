import { VaultError } from "../../vault/errors.js";
import { noWiki } from "../../vault/wiki/layout.js";
import { type OwnFile, pathInWiki, roleOf } from "../../vault/wiki/places.js";
import type { Resource } from "../offers.js";
import { layoutFor } from "./shared.js";

const urisOf = (path: string) => ({ uri: `vaultgate://wiki/${path}`, formerUri: `kobsidian://wiki/${path}` });

function ownFile(file: OwnFile, description: string): Resource {
  return {
    name: `wiki-${file}`,
    title: `Wiki ${file}`,
    description,
    ...urisOf(file),
    async read(_, context) {
      const { places } = await layoutFor(context);
      const note = await context.vault.withAccess((access) => access.noteIfAny(places[file]));
      if (note) return note.text;
      throw noWiki(`wiki ${file}`);
    },
  };
}

export const resources: Resource[] = [
  ownFile("index", "Every page of the wiki, with its summary."),
  ownFile("log", "What was done to the wiki, oldest first."),
  ownFile("schema", "The owner's rules for writing in the wiki."),
  {
    name: "wiki-page",
    title: "Wiki page",
    description: "One page of the wiki. path is its path or id, such as wiki/Concepts/memex.md.",
    ...urisOf("page/{+path}"),
    async read(given, context) {
      const { places } = await layoutFor(context);
      const path = pathInWiki(places, given);
      const note = roleOf(places, path) && (await context.vault.withAccess((access) => access.noteIfAny(path)));
      if (note) return note.text;
      throw new VaultError("not_found", "That page is not in the wiki. wiki_query finds its pages.");
    },
  },
];
