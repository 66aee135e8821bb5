import { once } from "node:events";
import type { RequestListener } from "node:http";
import { type AddressInfo, connect, createServer } from "node:net";
import tls from "node:tls";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as addresses from "../../src/oauth/addresses.js";
import { fetchPublicDocument } from "../../src/oauth/fetch-document.js";
import { serve } from "../support/proxy.js";

// Every name and literal here leads to this test's own listener, so a broken guard would dial nothing else.
const resolve = vi.hoisted(() => vi.fn(() => [{ address: "127.0.0.1", family: 4 }]));
vi.mock("node:dns", () => ({
  lookup: (_hostname: string, _options: object, done: (error: null, found: object[]) => void) =>
    setImmediate(done, null, resolve()),
}));
beforeEach(() => void resolve.mockReset());
afterEach(() => vi.restoreAllMocks());

const treatLoopbackAsPublic = () =>
  vi.spyOn(addresses, "isPublicAddress").mockImplementation((address) => address === "127.0.0.1");

describe("the address guard", () => {
  async function countConnections() {
    let count = 0;
    const server = createServer((socket) => {
      count++;
      socket.destroy();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    return { port: (server.address() as AddressInfo).port, count: () => count };
  }

  test.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "localhost"])(
    "never dials %s",
    async (host) => {
      const { port, count } = await countConnections();
      await expect(fetchPublicDocument(`https://${host}:${port}/client.json`)).rejects.toThrow(
        "is not a public address",
      );
      expect(count()).toBe(0);
    },
  );

  test("refuses plain HTTP", async () => {
    const { port } = await countConnections();
    await expect(fetchPublicDocument(`http://127.0.0.1:${port}/client.json`)).rejects.toThrow("not an HTTPS URL");
  });

  test("refuses a name if any of its addresses is not public", async () => {
    treatLoopbackAsPublic();
    resolve.mockReturnValue([
      { address: "127.0.0.1", family: 4 },
      { address: "::ffff:127.0.0.1", family: 6 },
    ]);
    const { port, count } = await countConnections();
    await expect(fetchPublicDocument(`https://localhost:${port}/client.json`)).rejects.toThrow(
      "is not a public address",
    );
    expect(count()).toBe(0);
  });

  test("dials a name that passes, looking it up only once", async () => {
    treatLoopbackAsPublic();
    const { port, count } = await countConnections();
    await expect(fetchPublicDocument(`https://localhost:${port}/client.json`)).rejects.toMatchObject({
      code: "ECONNRESET",
    });
    expect([count(), resolve.mock.calls.length]).toEqual([1, 1]);
  });
});

describe("the reply", () => {
  /** Swaps TLS for a plain socket to `listener`, which saves keeping a certificate. */
  async function fetchFrom(listener: RequestListener) {
    const { port } = new URL(await serve(listener));
    vi.spyOn(tls, "connect").mockImplementation(() => {
      const socket = connect(Number(port), "127.0.0.1", () => socket.emit("secureConnect"));
      return socket as tls.TLSSocket;
    });
    return fetchPublicDocument(`https://localhost:${port}/client.json?v=1`);
  }

  test("is parsed as JSON, with or without a BOM", async () => {
    const document = await fetchFrom((request, reply) => reply.end(`\ufeff${JSON.stringify({ path: request.url })}`));
    expect(document).toEqual({ path: "/client.json?v=1" });
  });

  test("is not followed if it redirects", async () => {
    const redirect = fetchFrom((_, reply) => reply.writeHead(302, { location: "/moved" }).end("{}"));
    await expect(redirect).rejects.toThrow("it answered with status 302");
  });

  test("is dropped past 64 KiB, without waiting for its end", async () => {
    await expect(fetchFrom((_, reply) => reply.write(" ".repeat(66_000)))).rejects.toThrow("larger than 65536 bytes");
  });

  test("is given up if it stalls", async () => {
    await expect(fetchFrom((_, reply) => reply.write("{"))).rejects.toMatchObject({ name: "TimeoutError" });
  });
});
