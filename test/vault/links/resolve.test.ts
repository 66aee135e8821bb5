import fc from "fast-check";
import { expect, test } from "vitest";
import { linkPathTo } from "../../../src/vault/links/link-path.js";
import { linkResolver } from "../../../src/vault/links/resolve.js";

const PATHS = [
  ...["Oak.md", "A/Oak.md", "A/Elm.md", "B/Deep/Elm.md", "Long/Ash.md", "B/Ash.md", "Cafe\u0301.md"],
  ...["A/map.png", "A/map.png.md", "v1.2.md", "Yew.md", "yew.md", "Map.canvas"],
];

test.each([
  ["", "A/Elm.md", "A/Elm.md"],
  ["oak", "A/Elm.md", "Oak.md"],
  ["./Oak", "A/Elm.md", "A/Oak.md"],
  ["../../A/Oak.md", "B/Deep/Elm.md", "A/Oak.md"],
  ["Elm", "B/Ash.md", "B/Deep/Elm.md"],
  ["Elm", "Oak.md", "A/Elm.md"],
  ["Ash", "A/Elm.md", "B/Ash.md"],
  ["Deep/Elm", "Oak.md", "B/Deep/Elm.md"],
  ["eep/Elm", "Oak.md", undefined],
  ["/Elm", "A/Oak.md", undefined],
  ["CAFÉ", "Oak.md", "Cafe\u0301.md"],
  ["map.png", "Oak.md", "A/map.png"],
  ["map.png.md", "Oak.md", "A/map.png.md"],
  ["v1.2", "Oak.md", "v1.2.md"],
  ["yew", "Oak.md", "yew.md"],
  ["Map", "Oak.md", undefined],
])("%j in %s leads to %s", (link, source, file) => {
  expect(linkResolver(PATHS)(link, source)).toBe(file);
});

test.each([
  ["v1.2.md", "shortest", "v1.2"],
  ["B/Ash.md", "shortest", "B/Ash"],
  ["A/map.png.md", "absolute", "A/map.png.md"],
  ["B/Ash.md", "relative", "../B/Ash"],
  ["A/Oak.md", "relative", "./Oak"],
] as const)("the link to %s in the %s format is %s", (target, format, written) => {
  expect(linkPathTo(PATHS, target, "A/Elm.md", { format })).toBe(written);
});

test("a link that is written for a file leads to it", () => {
  const path = fc
    .tuple(
      fc.constantFrom("", "a/", "A/", "b/", "a/b/", "b/a/"),
      fc.constantFrom("x.md", "X.md", "x.md.md", "x.png", "x.png.md"),
    )
    .map((parts) => parts.join(""));
  const options = fc.record({
    format: fc.constantFrom("shortest", "relative", "absolute"),
    withExtension: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.uniqueArray(path, { minLength: 1 }), path, options, (paths, source, how) => {
      const target = paths[0] as string;
      expect(linkResolver(paths)(linkPathTo(paths, target, source, how), source)).toBe(target);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
