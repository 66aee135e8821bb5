import type { Entry } from "../access.js";
import type { Area } from "../area.js";
import type { IndexCall } from "../index/thread.js";
import type { VaultView } from "../view.js";

export type LinkIndex = Awaited<ReturnType<typeof linkIndexOf>>;

/** What a move or a deletion asks of the index. Take it before the write, so as not to wait under the lock. */
export async function linkIndexOf({ ask }: Pick<VaultView, "ask">) {
  const gaps = async () => (await ask(undefined, async () => ({}))).gaps;
  const paths = async (within: string | undefined, query: (call: IndexCall, area: Area) => Promise<string[]>) =>
    (await ask(within, async (call, area) => ({ found: await query(call, area) }))).found;
  const atFirst = await gaps();

  return {
    gaps: atFirst,
    /** The watcher may not yet have told of a note saved a moment ago. Returns what the index still lacks. */
    async catchUp() {
      if (atFirst.partial) return atFirst;
      await ask(undefined, (call) => call("reconcile", "", { isThorough: true }));
      return gaps();
    },
    /** The entry itself, or the files in it and its subfolders. */
    filesOf: async ({ kind, path }: Entry) =>
      kind === "file" ? [path] : paths(path, (call, area) => call("filePaths", area)),
    /** The notes of whose links the index may know only some. */
    unoutlined: () => paths(undefined, (call, area) => call("unoutlined", area)),
    /** The files that links with these paths could lead to. */
    namesakesOf: (linkPaths: string[]) =>
      paths(undefined, (call, area) => call("filePaths", area, [...new Set(linkPaths)])),
    /** The notes and canvases with a link that bears the name of one of these files, wherever it leads. */
    linkersOf: (files: string[]) => paths(undefined, (call, area) => call("filesLinkingTo", area, [...new Set(files)])),
  };
}
