import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hunksDiff } from "../../../src/vault/hunks/unified.js";
import { messyNote, RUNS } from "../note/arbitraries.js";
import { stored, undo } from "./support.js";

const scraps = fc
  .array(fc.constantFrom("a", "b", "word ", " ", "\n", "\n", "\r\n", "\r", "🌱", "🌲", "\ufeff", "x ".repeat(20)), {
    maxLength: 14,
  })
  .map((pieces) => pieces.join(""));
const anyText = fc.oneof(messyNote, scraps);
const spliced = fc
  .tuple(fc.array(fc.tuple(anyText, scraps, scraps), { maxLength: 3 }), anyText)
  .map(([parts, end]) => [1, 2].map((side) => parts.map((part) => part[0] + part[side]).join("") + end));
const anyChange = fc.oneof(fc.tuple(anyText, anyText), spliced) as fc.Arbitrary<[string, string]>;

test("undo after any change restores the note", () => {
  fc.assert(
    fc.property(anyChange, ([before, after]) => {
      expect(undo(before, after, after)).toBe(before);
      expect(JSON.stringify(stored(before, after))).not.toMatch(/\\ud[89a-f]/);
    }),
    RUNS,
  );
});

test("the diff of any change applies as a patch", () => {
  fc.assert(
    fc.property(anyChange, ([before, after]) => {
      const patch = hunksDiff(stored(before, after), { path: "A.md", kind: "edit" });
      expect(applyPatch(before, patch, { autoConvertLineEndings: false })).toBe(after);
    }),
    RUNS,
  );
});

/** Each line of a note is left alone or changed, by the write or else by the owner. */
const history = fc.record({
  steps: fc.array(
    fc.tuple(
      fc.constantFrom("nobody", "nobody", "nobody", "write", "owner"),
      fc.constantFrom("insert", "delete", "replace", "extend"),
    ),
    { minLength: 1, maxLength: 14, size: "max" },
  ),
  ending: fc.constantFrom("\n", "\r\n"),
  bom: fc.constantFrom("", "\ufeff"),
});
type History = typeof history extends fc.Arbitrary<infer Value> ? Value : never;

function version({ steps, ending, bom }: History, ...authors: string[]): string {
  const lines = steps.flatMap(([author, step], index) => {
    const [old, fresh] = [`old${index} text${index}`, `${author}${index}`];
    if (!authors.includes(author)) return [old];
    return { insert: [fresh, old], delete: [], replace: [fresh], extend: [`${old} ${fresh}`] }[step];
  });
  return bom + lines.map((line) => line + ending).join("");
}

/** A line that the owner put just where the write deleted one may as well come before it as after. */
function hasTextInGap({ steps }: History): boolean {
  return /write,delete;(?:\w+,delete;)*owner,insert/.test(steps.join(";"));
}

const wordsOf = (text: string) => text.match(/\w+/g)?.sort();

test("undo after unrelated edits gives those edits on the original, and seldom refuses", () => {
  let refused = 0;
  fc.assert(
    fc.property(history, (past) => {
      const current = version(past, "write", "owner");
      const undone = undo(version(past), version(past, "write"), current);
      if (undone === undefined) refused++;
      else if (hasTextInGap(past)) expect(wordsOf(undone)).toEqual(wordsOf(version(past, "owner")));
      else expect(undone).toBe(version(past, "owner"));
    }),
    RUNS,
  );
  expect(refused).toBeLessThan(RUNS.numRuns / 10);
});

test("undoing an undo gives the note back, or refuses", () => {
  fc.assert(
    fc.property(history, (past) => {
      const current = version(past, "write", "owner");
      const undone = undo(version(past), version(past, "write"), current) ?? current;
      expect(undo(current, undone, undone)).toBe(current);
      const later = `later${past.ending}`;
      expect([current + later, undefined]).toContain(undo(current, undone, undone + later));
    }),
    RUNS,
  );
});

const fewWords = fc.array(fc.constantFrom("a\n", "b\n", "c\n", "x\n", "x\n", "\n", "x ", "a "), { maxLength: 10 });
const splice = fc.tuple(fc.nat(10), fc.nat(2), fewWords);
const applied = (pieces: string[], [at, count, added]: [number, number, string[]]) =>
  pieces.toSpliced(at, count, ...added.slice(0, 3));

test("undo loses no word that the write did not add, however alike the lines", () => {
  fc.assert(
    fc.property(fewWords, splice, splice, (pieces, write, owner) => {
      const written = applied(pieces, write);
      const [before, after, current] = [pieces.join(""), written.join(""), applied(written, owner).join("")];
      const undone = undo(before, after, current);
      if (undone === undefined) return;
      for (const word of "abcx") {
        const count = (text: string) => text.split(/\s/).filter((other) => other === word).length;
        expect(count(undone)).toBe(count(current) - count(after) + count(before));
      }
    }),
    RUNS,
  );
});

test("once the owner has deleted the added line, undo leaves its twins alone", () => {
  const lines = fc.array(fc.constantFrom<string>("a\n", "b\n", "x\n", "\n"), { maxLength: 12 });
  fc.assert(
    fc.property(lines, fc.nat(12), fc.nat(12), (note, ours, theirs) => {
      const current = note.toSpliced(theirs, 0, "mine\n").join("");
      expect(undo(note.join(""), note.toSpliced(ours, 0, "x\n").join(""), current)).toBeUndefined();
    }),
    RUNS,
  );
});
