import { expect, test } from "vitest";
import { offersOf } from "../../src/actions/catalog.js";
import { packagePath } from "../../src/base/package.js";
import { TOOLSETS } from "../../src/base/toolsets.js";
import { referencePage } from "./reference.js";

test("the action reference is what the definitions give; `npm run reference` writes it again", async () => {
  const toolsets = await Promise.all(TOOLSETS.map(async (name) => ({ name, ...(await offersOf([name])) })));
  await expect(referencePage(toolsets)).toMatchFileSnapshot(packagePath("docs/reference.md"));
});
