import { expect, test } from "vitest";
import { connected, readJson } from "../support/caller.js";

const image = (start: string, size = 40) => Buffer.concat([Buffer.from(start, "latin1")], size);
const PNG = image("\x89PNG\r\n\x1a\n");

test("an image comes as an image, of the type that its content has", async () => {
  const files = {
    "a.png": PNG,
    "b.png": image("\xff\xd8\xff"),
    "c.GIF": image("GIF89a"),
    "d.webp": image("RIFF1234WEBP"),
  };
  const { post } = await connected({ ...files, "a.png.md": "a note beside it" });
  const types = ["image/png", "image/jpeg", "image/gif", "image/webp"];
  for (const [at, [id, bytes]] of Object.entries(files).entries()) {
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "fetch", arguments: { id } } };
    const { result } = await readJson(await post("/mcp", call, { accept: "application/json, text/event-stream" }));
    expect(result.content[1]).toEqual({ type: "image", data: bytes.toString("base64"), mimeType: types[at] });
    expect(result.structuredContent).toMatchObject({ id, metadata: { mimeType: types[at], size: 40 } });
  }
});

test("a canvas and an SVG come as text, and other files as a description", async () => {
  const files = { "M.canvas": '{"nodes":[]}', "i.svg": "<svg/>", "r.pdf": image("%PDF", 3000), "x.png": "text" };
  const { ok, refused } = await connected({ ...files, "odd.svg": Buffer.from([0xff, 0xfe, 0]) });
  const text = async (id: string) => (await ok("fetch", { id })).text;
  expect([await text("m.canvas"), await text("i.svg#@1")]).toEqual(['{"nodes":[]}', "svg/>"]);
  expect(await text("r.pdf")).toContain("The attachment r.pdf (application/pdf, 3 KB). Its content cannot be shown");
  expect(await text("x.png")).toContain("cannot be shown");
  expect(await refused("invalid_input", "fetch", { id: "odd.svg" })).toContain("not UTF-8");
  await refused("invalid_input", "fetch", { id: "M.canvas", heading: "A" });
});

test("an image past the limit is refused with its size", async () => {
  const { refused } = await connected({
    "big.png": Buffer.concat([PNG], 4 * 2 ** 20),
    "film.mp4": Buffer.alloc(11 * 2 ** 20),
  });
  expect(await refused("too_large", "fetch", { id: "big.png" })).toContain(
    "(image/png, 4 MB) is past the limit of 3.5 MB",
  );
  expect(await refused("too_large", "fetch", { id: "film.mp4" })).toContain("video/mp4");
});

test("an attachment is found by the name that an embed gives, unless it is hidden or has namesakes", async () => {
  const files = { "Files/a.png": PNG, "Private/a.png": PNG, "Private/s.png": PNG, "X/b.png": PNG, "Y/b.png": PNG };
  const { ok, refused } = await connected(files, { env: { VAULTGATE_HIDDEN_FOLDERS: "Private" } });
  for (const id of ["A.png", "![[a.png|300]]"]) expect((await ok("fetch", { id })).id).toBe("Files/a.png");
  expect(await refused("ambiguous", "fetch", { id: "b.png" })).toContain("X/b.png, Y/b.png");
  for (const id of ["s.png", "Private/s.png", "Private/none.png"]) {
    expect(await refused("not_found", "fetch", { id })).toMatch(`No file at ${id}. list_notes finds files`);
  }
});
