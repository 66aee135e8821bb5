import { expect, test } from "vitest";
import { withDeadline } from "../../src/base/deadline.js";

test("work that would never end gets the late answer, and other work its own result or error", () => {
  const late = () => "late";
  expect(withDeadline(20, () => String(/(a+)+b/.test("a".repeat(100))), late)).toBe("late");
  expect(withDeadline(60_000, () => "done", late)).toBe("done");
  expect(() => withDeadline(60_000, () => JSON.parse("{"), late)).toThrow(SyntaxError);
});
