import { join } from "node:path";
import { expect, test } from "vitest";
import { auditLines } from "../support/caller.js";
import { firstChange, pause, stampOf } from "./moments.js";
import { openSite, type Site } from "./site.js";
import { type Random, SEED, seededRandom } from "./support.js";
import { differing, notesIn, WRITES, type WriteKind } from "./writes.js";

const KILLS = Number(process.env.KILLS || 200);
const KINDS = Object.keys(WRITES) as WriteKind[];

const noCounts = () => ({ kills: 0, interrupted: 0, torn: 0, partial: 0, takenBack: 0, answerLost: 0 });
type Counts = ReturnType<typeof noCounts>;

const LEGEND = `interrupted  the kill fell inside a write or its recovery: the journal entry was still open
torn         it left a note that was neither the old text nor the new
partial      it left some notes of a write changed and others not
takenBack    recovery took the write back
answerLost   the write or refresh stood, and the client learned that only by retrying`;

interface Run {
  site: Site;
  random: Random;
  counts: Record<WriteKind | "recovery" | "refresh", Counts>;
  killsLeft(): number;
}

type PlannedWrite = Awaited<ReturnType<Site["planWrite"]>>;

const isPending = (site: Site) => site.ask("history.db", "SELECT count(*) FROM writes WHERE state = 'pending'") !== 0;

/** Mostly a fraction of a millisecond, which is how long a note is half written. */
const shortDelay = (random: Random) => 6 * random.fraction() ** 4;

test("after each kill -9 the notes are whole, the audit log agrees, and a retry lands once", async () => {
  const [site, random] = [await openSite(), seededRandom()];
  const rows = [...KINDS, "recovery", "refresh"].map((name) => [name, noCounts()]);
  const counts: Run["counts"] = Object.fromEntries(rows);
  const total = (name: keyof Counts) => Object.values(counts).reduce((sum, row) => sum + row[name], 0);
  const run = { site, random, counts, killsLeft: () => KILLS - total("kills") };

  while (run.killsLeft() > 0) {
    for (const kind of random.shuffled([...KINDS, "refresh" as const])) {
      if (run.killsLeft() === 0) break;
      // An acknowledged write just before each kill, which is also what an undo takes back.
      const earlier = await site.planWrite(random.shuffled(KINDS.filter((each) => each !== "undo"))[0] as WriteKind);
      earlier.acknowledge(await earlier.send());
      await (kind === "refresh" ? killInRefresh(run) : killInWrite(run, kind));
    }
  }

  for (const name of ["history.db", "oauth.db"]) expect(site.ask(name, "PRAGMA integrity_check")).toBe("ok");
  const totals = Object.fromEntries(Object.keys(noCounts()).map((name) => [name, total(name as keyof Counts)]));
  console.table({ ...counts, total: totals });
  console.log(`${LEGEND}\nSeed ${SEED}: all ${site.model.writeIds.length} acknowledged writes landed once.`);
  // Kills that all miss would prove nothing.
  expect(total("interrupted")).toBeGreaterThan(KILLS / 4);
});

async function killInWrite(run: Run, kind: WriteKind): Promise<void> {
  const { site, random } = run;
  const counts = run.counts[kind];
  const write = await site.planWrite(kind);
  const audited = auditLines(site.stateDir).length;
  const files = write.paths.map(site.vault.at);

  // A kill follows the first byte to reach the journal, one of the notes or the audit log.
  const note = random.shuffled(files)[0] as string;
  const [journal, audit] = [join(site.stateDir, "history.db-wal"), join(site.stateDir, "audit.jsonl")];
  const cue = random.shuffled([journal, note, note, note, note, audit]).slice(0, 1);
  const answer = write.send().catch(() => undefined);
  await firstChange(cue, answer);
  await pause(shortDelay(random));
  await site.kill();
  const first = await answer;
  counts.kills++;
  const wasPending = isPending(site);
  // Recovery has most to do, and so most to lose, when it has notes to put back.
  const odds = wasPending && countDamage(site, write, counts) ? 0.6 : 0.1;
  for (let again = 0; again < 2 && run.killsLeft() > 0 && isPending(site) && random.fraction() < odds; again++) {
    await killInRecovery(run, write, [...files, audit]);
  }

  await site.start();
  const found = notesIn(site.vault);
  const stands = differing(found, site.model.notes).length > 0;
  expect(differing(found, { ...site.model.notes, ...(stands && write.after) }), `${kind} is all or nothing`).toEqual(
    [],
  );
  const entries = auditLines(site.stateDir).slice(audited);
  const outcomes = stands ? ["ok"] : wasPending ? ["interrupted"] : [];
  expect(entries.map(({ error, status }) => error ?? status)).toEqual(outcomes);
  expect(isPending(site)).toBe(false);

  const retried = await write.send();
  if (first) expect([stands, retried]).toEqual([true, first]);
  if (stands) expect(retried.data?.writeId, retried.error?.message).toBe(entries[0]?.writeId);
  write.acknowledge(retried);
  counts.takenBack += Number(wasPending && !stands);
  counts.answerLost += Number(stands && !first);
}

async function killInRecovery({ site, random, counts }: Run, write: PlannedWrite, files: string[]): Promise<void> {
  const was = stampOf(files);
  const running = site.start().catch(() => {});
  await firstChange(files, running);
  await pause(shortDelay(random) / 4);
  await site.kill();
  counts.recovery.kills++;
  if (isPending(site) && stampOf(files) !== was) countDamage(site, write, counts.recovery);
}

/** Tells whether the notes were left half changed. */
function countDamage({ vault }: Site, { paths, before, after }: PlannedWrite, counts: Counts): boolean {
  const found = notesIn(vault);
  const states = paths.map((path) => [before[path], after[path]].indexOf(found[path]));
  const [isTorn, isPartial] = [states.includes(-1), states.includes(0) && states.includes(1)];
  counts.interrupted++;
  counts.torn += Number(isTorn);
  counts.partial += Number(isPartial);
  return isTorn || isPartial;
}

async function killInRefresh({ site, random, counts }: Run): Promise<void> {
  const generation = () => site.ask("oauth.db", "SELECT generation FROM grants");
  const was = generation();
  const answer = site.refresh();
  await firstChange([join(site.stateDir, "oauth.db-wal")], answer);
  await pause(shortDelay(random));
  await site.kill();
  const wasAnswered = await answer;
  counts.refresh.kills++;
  counts.refresh.answerLost += Number(!wasAnswered && generation() !== was);

  await site.start();
  site.check();
  expect(await site.refresh()).toBe(true);
  expect((await site.call("fetch", { id: "Tasks/0" })).success).toBe(true);
}
