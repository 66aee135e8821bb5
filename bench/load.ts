import { truncateSync } from "node:fs";
import { connect } from "node:net";
import { fileURLToPath } from "node:url";
import { COLUMN, quantile, ROW, timed } from "./figures.js";
import { freePort, type Launch, logOf, start } from "./processes.js";
import type { Run } from "./run.js";
import { HAS_PROC, megabytes } from "./usage.js";

const CONNECTIONS = 32;
const MEMORY_SAMPLES = 12;
const BARE = fileURLToPath(new URL("bare-fastify.js", import.meta.url));

/** `launch` is the facade's. */
export async function timeLoad(run: Run, launch: Launch, facade: { pid: number; url: string; token: string }) {
  const { figures, options, vault } = run;
  const { host, port } = new URL(facade.url);
  const requests = vault.notes.map((_, n) => {
    const body = JSON.stringify({ id: vault.noteFor(n) });
    const head = `POST /chatgpt/actions/fetch HTTP/1.1\r\nhost: ${host}\r\nauthorization: Bearer ${facade.token}\r\n`;
    return Buffer.from(
      `${head}content-type: application/json\r\ncontent-length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
    );
  });

  await figures.measure(ROW.rate, COLUMN.facade, async () => {
    const memory: number[] = [];
    function sample() {
      memory.push(Math.round(megabytes(facade.pid, "VmRSS")));
      // A line for each request would fill the disk.
      truncateSync(logOf(launch.state));
    }
    await callsPerSecond(Number(port), requests, 1);
    const timer = setInterval(sample, (options.load * 1000) / (MEMORY_SAMPLES + 0.5));
    const rate = await callsPerSecond(Number(port), requests, options.load).finally(() => clearInterval(timer));
    if (HAS_PROC) {
      const third = (which: number) =>
        quantile(memory.slice((which * MEMORY_SAMPLES) / 3).slice(0, MEMORY_SAMPLES / 3), 0.5);
      figures.set(ROW.growth, COLUMN.facade, [third(2) / third(1)]);
      figures.remarks.push(`The facade's memory over ${options.load} s of load: ${memory.join(", ")} MB.`);
    }
    return [rate];
  });

  await figures.measure(ROW.bareRate, COLUMN.facade, async () => {
    const barePort = await freePort();
    const bare = start({ ...launch, args: [BARE, `${barePort}`] });
    try {
      await bare.listening(barePort);
      await callsPerSecond(barePort, requests, 1);
      return [await callsPerSecond(barePort, requests, Math.min(options.load, 10))];
    } finally {
      await bare.stop();
    }
  });
}

/** Plain sockets: an HTTP client costs more than the bare route does, so it would be what was measured. */
async function callsPerSecond(port: number, requests: Buffer[], seconds: number): Promise<number> {
  const ends = performance.now() + seconds * 1000;
  const sockets = Array.from({ length: CONNECTIONS }, () => connect({ port, host: "127.0.0.1", noDelay: true }));
  let sent = 0;
  const conversations = sockets.map(
    (socket) =>
      new Promise<void>((resolve, reject) => {
        const send = () => socket.write(requests[sent++ % requests.length] as Buffer);
        let bytesToCome = 0;
        socket.on("data", (chunk) => {
          if (bytesToCome === 0) {
            const head = chunk.toString("latin1", 0, chunk.indexOf("\r\n\r\n") + 4);
            const length = /^HTTP\/1.1 200 .*content-length: (\d+)/is.exec(head)?.[1];
            if (!length) return reject(new Error(`it answered ${chunk.toString().split("\r\n", 1)}`));
            bytesToCome = head.length + Number(length);
          }
          bytesToCome -= chunk.length;
          if (bytesToCome > 0) return;
          if (performance.now() < ends) send();
          else resolve();
        });
        socket.on("error", reject).on("close", () => reject(new Error("a connection closed or stalled")));
        socket.setTimeout(10_000, () => socket.destroy());
        send();
      }),
  );
  try {
    const [ms] = await timed(() => Promise.all(conversations));
    return (1000 * sent) / ms;
  } finally {
    for (const socket of sockets) socket.destroy();
  }
}
