import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, onTestFinished } from "vitest";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const MAC_APPS = ["Google Chrome", "Chromium"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Whatever a page does, the browser can reach only loopback.
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

function findBrowser(): string | undefined {
  const { CHROMIUM_PATH, PATH = "" } = process.env;
  if (CHROMIUM_PATH) return CHROMIUM_PATH;
  const onPath = COMMANDS.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command)));
  const onMac = MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`);
  return [...onPath, ...onMac].find((file) => existsSync(file));
}

/** Gives a way to open pages in one Chromium for the file's tests, which are skipped if there is none. */
export function useBrowser(): (options?: BrowserContextOptions) => Promise<Page> {
  const executablePath = findBrowser();
  const advice = "No Chromium or Chrome was found: install one or set CHROMIUM_PATH.";
  let browser: Browser;

  beforeAll(async () => {
    if (executablePath) browser = await chromium.launch({ executablePath, args: FLAGS });
    else if (process.env.REQUIRE_BROWSER === "1") throw new Error(advice);
    // Not console.warn, which a reporter may hide when nothing fails.
    else process.stderr.write(`SKIPPING the browser tests. ${advice}\n`);
  });
  beforeEach(({ skip }) => skip(!executablePath, advice));
  afterAll(() => browser?.close());

  return async (options) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    return context.newPage();
  };
}
