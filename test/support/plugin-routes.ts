import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import type { IncomingMessage, RequestListener } from "node:http";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

/** How long Obsidian takes to list a file that was written as bytes, behind its back. */
const NOTICE_MS = 10;

/** What is on the screen of the pretended app. */
export interface Screen {
  active?: string;
  opened: { path: string; newPane: boolean }[];
  ran: string[];
  commands: Record<string, string>;
}

export interface Installation {
  root: string;
  version: string;
  apiKey: string;
  configFolder: string;
  /** As on the usual disks of macOS and Windows. */
  ignoresCase: boolean;
  screen: Screen;
}

type Reply = { status: number; headers?: Record<string, string>; body?: Buffer | object };

const refusal = (errorCode: number): Reply => ({
  status: Math.floor(errorCode / 100),
  body: { message: "Refused.", errorCode },
});
const [DONE, MISSING] = [{ status: 204 }, refusal(40400)];

/** The routes of Obsidian's Local REST API plugin that Vaultgate uses, over a folder, with each version's habits. */
export function pluginRoutes({
  root,
  version,
  apiKey,
  configFolder,
  ignoresCase,
  screen,
}: Installation): RequestListener {
  const isAtLeast = (other: string) => version.localeCompare(other, "en", { numeric: true }) >= 0;
  const unnoticedUntil = new Map<string, number>();

  function onDisk(path: string): string {
    if (!ignoresCase) return join(root, path);
    return path.split("/").reduce((folder, name) => {
      const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
      return join(folder, names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
    }, root);
  }

  function statOf(path: string) {
    try {
      return statSync(onDisk(path));
    } catch {
      return undefined;
    }
  }

  /** Obsidian lists files alone, and none with a dot-name. */
  function listed(folder = ""): string[] {
    return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.name.startsWith(".") || (unnoticedUntil.get(path) ?? 0) > Date.now()) return [];
      return entry.isDirectory() ? listed(`${path}/`) : entry.isFile() ? [path] : [];
    });
  }

  function facts(path: string) {
    const { birthtimeMs, mtimeMs, size } = statSync(onDisk(path));
    return { ctime: Math.round(birthtimeMs), mtime: Math.round(mtimeMs), size };
  }

  function get(given: string, accept: string | undefined): Reply {
    const path = given.replace(/\/$/, "");
    const saysFolder = path === "" || path !== given;
    const mayBeEither = isAtLeast("3.6.0");
    if ((mayBeEither || !saysFolder) && statOf(path)?.isFile()) {
      const headers = { "content-disposition": `attachment; filename="${encodeURI(path)}"` };
      const bytes = readFileSync(onDisk(path));
      if (accept !== "application/vnd.olrapi.note+json") return { status: 200, headers, body: bytes };
      if (!listed().includes(path)) return { ...MISSING, headers };
      return { status: 200, headers, body: { path, content: `${bytes}`, stat: facts(path) } };
    }
    if (!mayBeEither && !saysFolder) return MISSING;
    const prefix = path && `${path}/`;
    const below = listed().filter((file) => file.startsWith(prefix));
    const files = [...new Set(below.map((file) => file.slice(prefix.length).replace(/\/.*/, "/")))].sort();
    return files.length > 0 || (path === "" && mayBeEither) ? { status: 200, body: { files } } : MISSING;
  }

  function put(path: string, type = "", sent: Buffer): Reply {
    const isNew = !statOf(path);
    if (isNew && isAtLeast("3.6.0") && /(^|\/)(heading|block|frontmatter)(\/|$)/.test(path)) return MISSING;
    const isText = type.startsWith("text/");
    const asJson = () => JSON.stringify(type ? JSON.parse(`${sent}`) : {});
    const content = isText
      ? new TextDecoder().decode(sent)
      : type === "" || type === "application/json"
        ? asJson()
        : sent;
    mkdirSync(dirname(onDisk(path)), { recursive: true });
    writeFileSync(onDisk(path), content);
    if (isNew && !isText) unnoticedUntil.set(path, Date.now() + NOTICE_MS);
    return DONE;
  }

  function remove(path: string, isPermanent: boolean): Reply {
    if (!statOf(path)) return MISSING;
    if (isPermanent || !isAtLeast("5.0.0")) unlinkSync(onDisk(path));
    else {
      mkdirSync(join(root, ".trash"), { recursive: true });
      renameSync(onDisk(path), join(root, ".trash", basename(path)));
    }
    return DONE;
  }

  /** A link that leads nowhere makes a note, as in Obsidian. */
  function open(link: string, newPane: boolean): Reply {
    const [named = ""] = link.split("#");
    const path = listed().includes(named) ? named : named.replace(/(\.md)?$/, ".md");
    if (!statOf(path)) put(path, "text/markdown", Buffer.alloc(0));
    screen.active = path;
    screen.opened.push({ path, newPane });
    return { status: 200 };
  }

  function active(): Reply {
    if (screen.active === undefined) return MISSING;
    const reply = get(screen.active, undefined);
    return { ...reply, headers: { ...reply.headers, "content-location": encodeURI(screen.active) } };
  }

  function command(id: string): Reply {
    if (!(id in screen.commands)) return MISSING;
    screen.ran.push(id);
    return DONE;
  }

  function answer({ method, url = "", headers }: IncomingMessage, body: Buffer): Reply {
    const [, route, rest = "", query] = /^\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(url) ?? [];
    const authenticated = headers.authorization === `Bearer ${apiKey}`;
    if (route === "") {
      const manifest = { dir: `${configFolder}/plugins/obsidian-local-rest-api` };
      return { status: 200, body: { authenticated, manifest, versions: { self: version, obsidian: "1.13.8" } } };
    }
    if (!authenticated) return refusal(40101);
    if (isAtLeast("5.0.0") && route === "vault" && /%2f/i.test(rest)) return MISSING;
    const path = decodeURIComponent(rest);
    switch (`${method === "HEAD" ? "GET" : method} ${route}`) {
      case "GET vault":
        return get(path, headers.accept);
      case "PUT vault":
        return put(path, headers["content-type"], body);
      case "DELETE vault":
        return remove(path, query === "permanent=true");
      case "POST search": {
        if (`${body}` !== '{"var":"stat"}') return refusal(40070);
        const notes = listed().filter((file) => /\.md$/i.test(file));
        return { status: 200, body: notes.map((filename) => ({ filename, result: facts(filename) })) };
      }
      case "GET active":
        return active();
      case "POST open":
        return open(path, query === "newLeaf=true");
      case "GET commands":
        return { status: 200, body: { commands: Object.entries(screen.commands).map(([id, name]) => ({ id, name })) } };
      case "POST commands":
        return command(path.replace(/\/$/, ""));
      default:
        return MISSING;
    }
  }

  return async (request, response) => {
    const { status, headers, body }: Reply = await buffer(request)
      .then((sent) => answer(request, sent))
      .catch((error) => ({ status: 500, body: { message: error.message, errorCode: 50000 } }));
    response.writeHead(status, headers).end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  };
}
