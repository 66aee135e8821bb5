import fc from "fast-check";
import { expect, test } from "vitest";
import { VaultError } from "../../../src/vault/errors.js";
import { phraseFinder } from "../../../src/vault/search/phrase.js";
import { type Filter, parseQuery } from "../../../src/vault/search/query.js";
import { wordsOf } from "../../../src/vault/search/words.js";
import { makeVault } from "../../support/vault.js";
import { engineOf } from "../index/support.js";

const RUNS = { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const word = fc.string({ unit: fc.constantFrom(..."abZé庭ж7"), minLength: 1, maxLength: 5 });
const phrase = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
const filter: fc.Arbitrary<Filter> = fc.oneof(
  fc.record({ kind: fc.constantFrom("phrase", "tag", "path"), value: phrase, negated: fc.boolean() }),
  fc.record({ kind: fc.constant("property"), key: word, value: phrase, negated: fc.boolean() }),
);
const PIECES = '" “ ” - [ ] [[ ]] : . / tag: path: jam jams the 1 20 庭 の 을 ー \u0e31 \u0301 \u00ad ß ½ \0 🌱 \ud800';
const noise = fc.string({
  unit: fc.oneof(fc.constantFrom(...PIECES.split(" "), " "), fc.string({ unit: "binary", maxLength: 1 })),
  maxLength: 30,
  size: "max",
});

function written(part: Filter | string): string {
  if (typeof part === "string") return part;
  const minus = part.negated ? "-" : "";
  if (part.kind === "property") return `${minus}[${part.key}:${part.value}]`;
  return `${minus}${part.kind === "phrase" ? "" : `${part.kind}:`}"${part.value}"`;
}

test("words and filters come back as they were written, whatever the spacing", () => {
  const parts = fc.array(fc.oneof(word, filter), { minLength: 1 });
  fc.assert(
    fc.property(parts, fc.constantFrom(" ", "\t ", "\r\n", "\u3000"), (given, space) => {
      expect(parseQuery(given.map(written).join(space))).toEqual({
        typed: given.filter((part) => typeof part === "string"),
        filters: given.filter((part) => typeof part !== "string"),
      });
    }),
    RUNS,
  );
});

test("any text is answered or refused as bad input", async () => {
  const { ask } = await engineOf(makeVault({ "A.md": "# jam\nthe 庭 1.20 ß 🌱" }).root);
  await fc.assert(
    fc.asyncProperty(noise, fc.boolean(), async (query, caseSensitive) => {
      const answer = await ask(query, { caseSensitive }).catch((error) => error);
      if (answer instanceof Error) return void expect(answer).toBeInstanceOf(VaultError);
      expect(answer.hits).toHaveLength(answer.total);
      for (const { score } of answer.hits) expect(score).toBeGreaterThanOrEqual(0);
    }),
    RUNS,
  );
});

test("a phrase is found just where its words stand in a row", () => {
  const pieces = ["a", "A", "b", "ab", "á", "ａ", "ß", "ss", "1", "-", ".", " ", " ", "\n", "—", "\u00ad", "日", "😀"];
  const dense = (maxLength: number) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });
  fc.assert(
    fc.property(fc.oneof(noise, dense(30)), dense(5), fc.nat(5), (text, other, from) => {
      const all = wordsOf(text);
      for (const words of [all.slice(from, from + 3), wordsOf(other)].filter(({ length }) => length > 0)) {
        const isThere = ` ${all.join(" ")} `.includes(` ${words.join(" ")} `);
        expect(phraseFinder(words)(Buffer.from(text))).toBe(isThere);
      }
    }),
    { ...RUNS, numRuns: 3000 },
  );
});

test("a query past the limits is refused", () => {
  expect(() => parseQuery("-a ".repeat(101))).toThrow("at most 100 phrases and filters");
  expect(() => parseQuery("a".repeat(2001))).toThrow("at most 2000 characters");
});
