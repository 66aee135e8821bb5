import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { copyCheckout } from "../support/checkout.js";
import { freePort } from "../support/facade.js";
import { standIns, standInTailscale } from "../support/stand-ins.js";
import { makeVault, temporaryFolder } from "../support/vault.js";

const read = (file: string) => readFileSync(packagePath(file), "utf8");

test.skipIf(process.platform === "win32")(
  "the README's commands take a newcomer from a checkout to a search of their vault",
  async () => {
    const [cwd, home, port] = [copyCheckout(), temporaryFolder(), await freePort()];
    const vault = makeVault({ "Bread.md": "To bake sourdough, feed the starter first.\n" });
    const tailscale = standInTailscale();
    const managers = standIns("service-stand-in.mjs", ["systemctl", "loginctl", "launchctl"]);
    const PATH = [join(home, "bin"), tailscale.folder, managers.folder, process.env.PATH].join(delimiter);
    const env = {
      ...tailscale.env,
      PATH,
      HOME: home,
      npm_config_prefix: home,
      npm_config_update_notifier: "false",
      CHATGPT_FACADE_PORT: `${port}`,
    };
    const run = async (script: string) => (await promisify(execFile)("bash", ["-ec", script], { cwd, env })).stdout;

    async function serve(command: string) {
      const server = spawn("bash", ["-c", `exec ${command}`], { cwd, env, detached: true });
      const closed = once(server, "close");
      let output = "";
      server.stdout.on("data", (text) => {
        output += text;
      });
      server.stderr.resume();
      function stop() {
        if (server.exitCode === null && !server.signalCode) process.kill(-(server.pid as number));
        return closed;
      }
      onTestFinished(async () => void (await stop()));
      await expect.poll(() => output, { timeout: 100_000 }).toContain("Vaultgate is running.");
      return { output, stop };
    }

    const blocks = [...read("README.md").matchAll(/^```sh\n(.*?)^```/gms)].map(([, block = ""]) => block);
    const [making = [], connecting = []] = blocks.map((block) =>
      block
        .trim()
        .split(/ *(?:#.*)?(?:\n|$)/)
        .filter(Boolean),
    );
    const [makeRun = "", makeTest = "", link = "", setup, start = "", doctor = ""] = [...making, ...connecting];
    expect([blocks.length, making.length, connecting.length]).toEqual([3, 2, 4]);

    // The packages are this project's own, and must not be installed again while tests use them.
    const withoutInstall = "--old-file=install";
    const demo = await serve(`${makeRun} ${withoutInstall}`);
    expect(demo.output).toContain("demo");
    await demo.stop();
    // The whole suite would come back to this test.
    expect(await run(`NO_COLOR=1 ${makeTest} ${withoutInstall} TEST_ARGS=test/oauth/html.test.ts`)).toMatch(
      /Tests +\d+ passed/,
    );
    await run(link);
    // The options stand for the answers that a person would type.
    expect(await run(`${setup} --vault "${vault.root}" --public-url none`)).toContain(vault.root);
    await serve(start);
    expect(await run(doctor)).toMatch(/search/i);
    const answer = await run(`${blocks[2]}`.replace("3020", `${port}`));
    expect(JSON.parse(answer)).toMatchObject({ success: true, results: [{ id: "Bread.md" }] });
  },
  300_000,
);

test("every link in the manual leads to a page and a heading", () => {
  const pages = [
    "README.md",
    "CHANGELOG.md",
    "bench/README.md",
    ...readdirSync(packagePath("docs")).map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, text = ""]) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [
        ...read(page)
          .replace(/`[^`]*`/g, "")
          .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
      ]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(page), file) : page;
          return !existsSync(packagePath(target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  expect(broken).toEqual([]);
});
