import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type Installation, pluginRoutes, type Screen } from "./plugin-routes.js";
import type { TestVault } from "./vault.js";

export const PLUGIN_VERSIONS = ["3.0.4", "4.1.7", "5.1.0"];

const COMMANDS = {
  "app:go-back": "Navigate back",
  "app:go-forward": "Navigate forward",
  "workspace:close": "Close current tab",
  "markdown:toggle-preview": "Toggle reading view",
  "editor:toggle-bold": "Toggle bold",
};

export interface StandInOptions extends Partial<Pick<Installation, "version" | "configFolder" | "ignoresCase">> {
  tls?: { cert: string; key: string };
}

/** `mute` acts and never answers, `hang` does neither, `quit` goes down first, and a listener answers instead. */
type Mishap = "mute" | "hang" | "quit" | RequestListener;

export type StandIn = Awaited<ReturnType<typeof standInPlugin>>;

/** Obsidian with its Local REST API plugin, on a free port of loopback, until the test ends. */
export async function standInPlugin({ root }: TestVault, { tls, ...options }: StandInOptions = {}) {
  const apiKey = randomBytes(32).toString("hex");
  const screen: Screen = { opened: [], ran: [], commands: { ...COMMANDS } };
  const usual = { version: "5.1.0", configFolder: ".obsidian", ignoresCase: false };
  const routes = pluginRoutes({ root, apiKey, screen, ...usual, ...options });
  /** Each as `PUT /vault/A.md`. */
  const requests: string[] = [];
  /** Sends again what was left hanging, as Obsidian would act on it when it wakes. */
  const hanging: (() => Promise<unknown>)[] = [];
  let trouble: { pattern: RegExp; mishap: Mishap } | undefined;

  const listener: RequestListener = async (request, response) => {
    const { method, url } = request;
    requests.push(`${method} ${url}`);
    const mishap = trouble?.pattern.test(`${method} ${url}`) ? trouble.mishap : routes;
    if (typeof mishap === "function") return mishap(request, response);
    if (mishap === "quit") return quit();
    if (mishap === "mute") return routes(request, Object.assign(response, { end: () => response }));
    const headers = { authorization: `Bearer ${apiKey}`, "content-type": request.headers["content-type"] ?? "" };
    const body = await buffer(request);
    if (method === "PUT") hanging.push(() => fetch(baseUrl + url, { method, headers, body }));
  };
  const server = tls ? createSecureServer(tls, listener) : createServer(listener);

  async function launch(port: number): Promise<number> {
    trouble = undefined;
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  }

  async function quit(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }

  const port = await launch(0);
  const baseUrl = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
  onTestFinished(quit);
  return {
    connection: { baseUrl, apiKey },
    env: { OBSIDIAN_BASE_URL: baseUrl, OBSIDIAN_API_KEY: apiKey },
    screen,
    requests,
    quit,
    relaunch: () => launch(port),
    fail(pattern: RegExp, mishap: Mishap): void {
      trouble = { pattern, mishap };
    },
    async recover({ actsLate = false } = {}): Promise<void> {
      trouble = undefined;
      for (const act of hanging.splice(0)) if (actsLate) await act();
    },
  };
}
