import { expect, test } from "vitest";
import { hasTemplaterCode, renderTemplate, templatesFolder } from "../../../src/vault/templates/core.js";

const config = (files: Record<string, unknown>) => async (file: string) => files[file];
const now = new Date("2027-01-15T09:05Z");
const render = (template: string, variables?: Record<string, string>, files = {}) =>
  renderTemplate(config(files), template, { title: "Oak", now, variables }).then(({ text }) => text);

test("core variables are filled, in the vault's formats", async () => {
  expect(await render("{{title}} {{ DATE }} {{time}} {{date:dddd}} {{time:h:mm a}} {{date+1M}}")).toBe(
    "Oak 2027-01-15 09:05 Friday 9:05 am 2027-02-15",
  );
  const files = { "templates.json": { dateFormat: "D MMM", timeFormat: 7 } };
  expect(await render("{{date}} {{time}}", {}, files)).toBe("15 Jan 09:05");
});

test("a caller's values go in as they are, with the template's line endings", async () => {
  expect(await render("{{a}} {{title}}\r\n", { a: "$& {{title}}\nb", title: "{{a}}" })).toBe(
    "$& {{title}}\r\nb {{a}}\r\n",
  );
});

test("unknown variables and Templater code stay intact", async () => {
  const template = '{{other}} {{constructor}} {{date:}x}} <%* tR += "{{title}}"\n%>';
  expect(await render(`${template} {{title}}`)).toBe(`${template} Oak`);
  expect([hasTemplaterCode(template), hasTemplaterCode("5 < 6%")]).toEqual([true, false]);
});

test("a variable with no place, or too much text, is refused", async () => {
  await expect(render("{{author}}", { writer: "x" })).rejects.toThrow(
    "The template has no {{writer}}. It has {{author}}.",
  );
  await expect(render("{{a}}".repeat(1000), { a: "x".repeat(1e6) })).rejects.toMatchObject({ code: "too_large" });
});

test("the templates folder is the core plugin's, else Templater's, else Templates", async () => {
  const templater = { "plugins/templater-obsidian/data.json": { templates_folder: "T" } };
  expect(await templatesFolder(config({ ...templater, "templates.json": { folder: " /Meta\\Forms/ " } }))).toBe(
    "Meta/Forms",
  );
  expect(await templatesFolder(config({ ...templater, "community-plugins.json": ["templater-obsidian"] }))).toBe("T");
  expect(await templatesFolder(config({ ...templater, "community-plugins.json": [] }))).toBe("Templates");
});

test("a variable is found in either Unicode form, and with any kind of space", async () => {
  const template = "e\u0301 {{invite\u0301}} {{caf\u00e9}} {{first\u00a0name}}";
  expect(await render(template, { "invit\u00e9": "a", "cafe\u0301": "b", "first name": "c" })).toBe("e\u0301 a b c");
});
