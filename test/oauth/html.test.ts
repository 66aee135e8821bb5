import fc from "fast-check";
import { expect, test } from "vitest";
import { html } from "../../src/http/pages/html.js";

test("markup nests, lists join, and absent values vanish", () => {
  const items = ["<a>", 0].map((item) => html`<li>${item}</li>`);
  expect(html`<ul>${items}${false}${null}${undefined}</ul>`.markup).toBe("<ul><li>&#60;a&#62;</li><li>0</li></ul>");
});

test("any text stays text, and reads back the same", () => {
  const text = fc.string({ unit: fc.constantFrom(..."<>&\"'#;a1 $\\é") });
  const property = fc.property(text, (value) => {
    const { markup } = html`${value}`;
    expect(markup).not.toMatch(/[<>"']|&(?!#\d+;)/);
    expect(markup.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(value);
  });
  fc.assert(property, { seed: 1 });
});
