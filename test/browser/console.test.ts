import { mkdirSync, renameSync } from "node:fs";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { NOTES, startConsole } from "../admin/support.js";
import { useBrowser } from "../support/browser.js";
import { ADMIN_SECRET } from "../support/facade.js";
import { register } from "../support/oauth.js";
import { serve } from "../support/proxy.js";

const newPage = useBrowser();

async function openConsole({ name = "Test", files = {}, browser = {} as BrowserContextOptions } = {}) {
  const facade = await startConsole({ files: { ...NOTES, ...files } });
  const client = await facade.connectFrom("https://app.example/callback", { name });
  const page = await newPage(browser);
  await page.goto(`${facade.url}/admin`);
  await press(page, page.getByLabel("admin secret"), ADMIN_SECRET);
  await press(page, page.getByRole("button", { name: "Sign in" }));
  await page.getByRole("heading", { name: "Connected clients" }).waitFor();
  const button = (name: string) => page.getByRole("button", { name }).first();
  return { ...facade, client, page, button, notice: () => page.getByRole("status").textContent() };
}

/** Reaches a control with Tab alone, then types there or presses Enter. */
async function press(page: Page, control: Locator, text?: string): Promise<void> {
  await page.waitForLoadState();
  for (let tabs = 0; !(await control.evaluate((element) => element.matches(":focus-visible"))); tabs++) {
    expect(tabs).toBeLessThan(40);
    await page.keyboard.press("Tab");
  }
  await (text === undefined ? page.keyboard.press("Enter") : page.keyboard.type(text));
}

test("by keyboard alone, the owner signs in, limits, undoes, revokes and signs out", async () => {
  const { page, client, vault, button, notice, url } = await openConsole();
  expect(await page.getByLabel("Paste into ChatGPT").inputValue()).toBe(`${url}/mcp`);
  await client.act("append_note", { filePath: "Note", content: "More." });

  await press(page, page.getByRole("link", { name: "Edit Test" }));
  await press(page, page.getByLabel("Replace or remove text"), " ");
  await press(page, page.getByLabel("Hidden folders"), "Private\nWork");
  await press(page, button("Save"));
  expect([await notice(), await client.sees()]).toEqual([expect.stringMatching(/^Saved/), ["Note.md"]]);
  expect(await page.locator("#clients dd").allInnerTexts()).toEqual(["read write", "Private Work"]);

  await press(page, button("Undo"));
  await page.waitForURL(/undone/);
  expect(vault.read("Note.md")).toBe("A note.\n");
  await press(page, button("Revoke Test"));
  await page.waitForURL(/revoked/);
  expect(await client.sees()).toEqual([]);

  const address = page.url();
  await press(page, button("Sign out"));
  await page.waitForURL(`${url}/admin`);
  await page.goto(address);
  expect(await page.getByRole("alert").textContent()).toBe("This session has ended. Sign in again.");
}, 90_000);

test("markup in names, paths and notes stays text on every page", async () => {
  const markup = `"'></textarea></bdi></pre><img src=x><script>document.title=1</script>&amp;`;
  const folder = `"'><img src=x>&amp;`;
  const path = `${folder}/<b>.md`;
  const { page, client, vault, button, url } = await openConsole({ name: markup, files: { [path]: "Old.\n" } });
  const expectText = async (selector: string, text: string) => {
    expect(await page.locator(selector).first().textContent()).toContain(text);
    expect(await page.locator("script, img, b").count()).toBe(0);
  };
  await client.overwrite(path, `${markup}\u202e\n`);
  await client.limit({ hidden: folder, read: markup });
  await client.act("append_note", { filePath: markup, content: "x" });
  await page.reload();
  for (const place of ["#clients h3", "#clients .folder", "#writes small", "#refusals h3"])
    await expectText(place, markup);
  await expectText("#writes h3", path);
  await register(url, { client_name: markup });
  await page.reload();
  await expectText("#sign-ins h3", markup);
  await expectText("ins", `+ ${markup}\\u{202e}`);
  await expectText("del", "- Old.");

  vault.write(path, "The owner's own words.\n");
  await button("Undo").click();
  await expectText("[role=alert]", `${path} has changed since`);
  expect(vault.read(path)).toBe("The owner's own words.\n");

  await page.getByRole("link", { name: "Clients" }).click();
  await page.getByRole("link", { name: "Edit" }).click();
  expect(await page.getByLabel("Readable folders").inputValue()).toBe(markup);
  await expectText("h1", markup);
}, 90_000);

test("a closed vault is explained, and Settle opens it", async () => {
  const { page, client, vault, button, notice } = await openConsole();
  await client.limit({ hidden: "Private" });
  renameSync(vault.at("Private"), vault.at("Archive"));
  mkdirSync(vault.at("Private"));
  await page.reload();
  expect([await page.getByRole("alert").textContent(), await client.sees()]).toEqual([
    expect.stringContaining("Private has moved to Archive"),
    [],
  ]);
  await button("Settle").click();
  expect([await notice(), await client.sees()]).toEqual([
    "Settled. The vault is open again.",
    ["Note.md", "Work/Plan.md"],
  ]);
}, 90_000);

test("a page on another port gets no session, and can neither frame the console nor send its forms", async () => {
  const { page, client } = await openConsole();
  const address = page.url();
  const received: string[] = [];
  const neighbour = await serve(({ headers }, reply) => {
    received.push(`${headers.cookie} ${headers.referer}`);
    const form = `<form method="post" action="${address}/clients/${client.id}/revoke"><button>Go</button></form>`;
    reply.setHeader("content-type", "text/html").end(`<iframe src="${address}"></iframe>${form}`);
  });
  await page.evaluate(`location.href = "${neighbour}/admin/session/"`);
  await page.waitForURL(`${neighbour}/admin/session/`);
  expect([received[0], await page.frameLocator("iframe").locator("main").count()]).toEqual(["undefined undefined", 0]);
  await page.getByRole("button", { name: "Go" }).click();
  expect([await page.getByRole("alert").textContent(), (await client.sees()).length]).toEqual([
    expect.stringContaining("another site"),
    3,
  ]);
}, 90_000);

test.each([
  ["light", "rgb(226, 246, 232)"],
  ["dark", "rgb(21, 51, 31)"],
] as const)(
  "in %s, diffs are coloured, nothing more loads, and it fits a small phone",
  async (colorScheme, added) => {
    const browser = { colorScheme, viewport: { width: 320, height: 568 } };
    const { page, client } = await openConsole({ name: "W".repeat(80), browser });
    await client.act("create_note", { filePath: "W".repeat(200), content: "W".repeat(500) });
    await page.reload();
    const facts = await page.evaluate(`[
    getComputedStyle(document.querySelector("ins")).backgroundColor,
    document.documentElement.scrollWidth,
    performance.getEntriesByType("resource").length,
  ]`);
    expect(facts).toEqual([added, 320, 0]);
  },
  90_000,
);
