import { equal } from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { postFields, type Tokens } from "../test/support/oauth.js";
import { COLUMN, ROW, timed } from "./figures.js";
import type { Run } from "./run.js";

/** A grant may refresh 300 times in ten minutes. */
const MAX_REFRESHES = 250;

/** Probes `/health`, and `/token` with real refreshes, for as long as the facade says that it is indexing. */
export async function probeWhileIndexing({ figures, options }: Run, url: string, tokens: Tokens): Promise<void> {
  const ends = performance.now() + options.timeout * 1000;
  let isIndexing = true;
  async function probe(pauseMs: number, most: number, request: () => Promise<{ status: number }>) {
    const samples: number[] = [];
    while (isIndexing && samples.length < most && performance.now() < ends) {
      const [ms, { status }] = await timed(request);
      equal(status, 200);
      samples.push(ms);
      await sleep(pauseMs);
    }
    return samples;
  }

  async function health() {
    const reply = await fetch(`${url}/health`);
    isIndexing = ((await reply.json()) as { status: string }).status === "indexing";
    return reply;
  }
  let { refresh_token } = tokens;
  async function refresh() {
    const fields = { grant_type: "refresh_token", client_id: tokens.clientId, refresh_token };
    const reply = await postFields(`${url}/token`, fields);
    refresh_token = reply.refresh_token ?? "";
    return reply;
  }
  await Promise.all([
    figures.measure(ROW.health, COLUMN.facade, () => probe(40, 10_000, health)),
    figures.measure(ROW.token, COLUMN.facade, () => probe(200, MAX_REFRESHES, refresh)),
  ]);
}
