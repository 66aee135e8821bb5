import { type Access, type AccessParts, accessTo, type Note, sightOf } from "./access.js";
import { notesInRange, requireNote, resolveAddress } from "./address.js";
import { appFor } from "./app-view.js";
import { type Area, seesAll } from "./area.js";
import type { ConfigReader } from "./config.js";
import { today } from "./dates/days.js";
import { AppAwayError, VaultError } from "./errors.js";
import type { ListRequest } from "./index/listing.js";
import type { SearchRequest } from "./index/search/queries.js";
import type { TaskFilter } from "./index/tasks/filter.js";
import type { TaskListRequest } from "./index/tasks/queries.js";
import type { IndexCall } from "./index/thread.js";
import type { ObsidianApp } from "./plugin/app.js";
import { asRemembered } from "./remembered.js";
import type { VaultSource } from "./source.js";
import { revisionOf } from "./store/note-bytes.js";
import { readTask } from "./tasks/facts.js";
import { loadTaskSettings } from "./tasks/settings.js";
import { templatesFolder } from "./templates/core.js";
import { isNoteChange } from "./writes/change.js";
import { type Draft, startDraft } from "./writes/draft.js";
import { moveDiff, unifiedDiff, withHunks } from "./writes/history.js";
import type { WriteOptions, Writer } from "./writes/writer.js";

/** What an answer from the index may be missing. */
export interface Gaps {
  /** The first indexing is still running. */
  partial?: true;
  /** Obsidian is closed or busy, so this is the vault as it was last seen. */
  stale?: true;
  /** Some of the notes, and folders, that could not be read. */
  unreadable?: string[];
}

export type VaultView = ReturnType<typeof viewOf>;

/** A vault as one caller sees it in one call. It remembers Obsidian's settings, so take a new view for each call. */
export function viewOf({
  id,
  writer,
  ...vault
}: AccessParts & Pick<VaultSource, "id" | "rememberedStore"> & { writer: Writer }) {
  const parts = { ...vault, readConfig: remembering(vault.readConfig), app: vault.app && pinningActive(vault.app) };
  const taskSettings = () => loadTaskSettings(parts.readConfig);
  const withAccess = async <T>(use: (access: Access) => Promise<T>) => use(await accessTo(parts));
  const noteIfAny = (path: string) => withAccess((access) => access.noteIfAny(path));

  /** Puts a question to the index, about what the caller may see of the vault, or of one folder or note in it. */
  async function ask<T>(within: string | undefined, query: (call: IndexCall, area: Area) => Promise<T>) {
    const areaIn = async (seen: AccessParts) => (await accessTo(seen)).area(within);
    const live = await areaIn(parts).catch(undefinedIfAway);
    const { call, partial, stale: isBehind } = await parts.index.ready({ checked: !live || !seesAll(live) });
    const stale = isBehind || !live;
    // The rules have to hold for the vault that the answer is about, which is then the one in the index.
    const seen = stale ? asRemembered(parts, call) : parts;
    const area = live ?? (await areaIn(seen));
    const [answer, unreadable] = await Promise.all([query(call, area), call("unread", area)]);
    // A hidden folder may have been renamed, and indexed under its new name, while the query waited.
    if (area.hidden.length > 0) await sightOf(seen);
    const gaps: Gaps = {
      ...(partial && { partial }),
      ...(stale && { stale }),
      ...(unreadable.length > 0 && { unreadable }),
    };
    return { ...answer, gaps };
  }

  function undefinedIfAway(error: unknown): undefined {
    if (error instanceof AppAwayError && vault.rememberedStore) return undefined;
    throw error;
  }

  async function latestNote(within?: string): Promise<{ note: Note; gaps: Gaps }> {
    const { paths, gaps } = await ask(within, async (call, area) => ({ paths: await call("latest", area) }));
    // The index can be a moment behind a note that was just deleted.
    for (const path of paths) {
      const note = await noteIfAny(path);
      if (note) return { note, gaps };
    }
    throw new VaultError("not_found", `There are no notes in ${within || "the vault"}.`);
  }

  async function listTasks(within: string | undefined, request: Omit<TaskListRequest, "today">) {
    const settings = await taskSettings();
    const { checkboxes, ...rest } = await ask(within, (call, area) =>
      call("listTasks", area, settings, { ...request, today: today() }),
    );
    const tasks = checkboxes.flatMap(({ path, ...checkbox }) => {
      const facts = readTask(checkbox.raw, path, settings);
      return facts ? [{ path, checkbox, facts }] : [];
    });
    return { tasks, ...rest };
  }

  async function countTasks(within: string | undefined, filter: TaskFilter) {
    const settings = await taskSettings();
    return ask(within, async (call, area) => ({ counts: await call("countTasks", area, settings, filter, today()) }));
  }

  async function runPlan<T>(plan: (draft: Draft) => Promise<T>) {
    const draft = startDraft(await accessTo(parts));
    const result = await plan(draft);
    return { result, ...draft.outcome() };
  }

  /** What `plan` would do. `revision` is that of the first note that it would change, as the note is now. */
  async function preview<T>(plan: (draft: Draft) => Promise<T>) {
    const { result, changes, routes } = await runPlan(plan);
    const edits = changes.filter(isNoteChange);
    const first = routes.length > 0 ? undefined : edits[0];
    const revision = first && first.kind !== "create" ? revisionOf(Buffer.from(first.before)) : undefined;
    return { result, diff: routes.map(moveDiff).join("") + unifiedDiff(edits.map(withHunks)), revision };
  }

  return {
    id,
    /** Makes all the changes that `plan` saves to its draft, or none. `plan` may run more than once. */
    write: <T>(plan: (draft: Draft) => Promise<T>, options: WriteOptions<T> = {}) =>
      writer.write(() => runPlan(plan).then(performEffects), options),
    preview,
    ask,
    withAccess,
    /** Unlike `withAccess`, it can answer for a query's settings while Obsidian is closed. */
    readConfig: parts.readConfig,
    app: appFor(parts),
    readNote: (address: string) =>
      withAccess(async (access) => requireNote(access, await resolveAddress(access, address))),
    readRange: (address: string) => withAccess((access) => notesInRange(access, address)),
    /** Absent if there is none that the caller may see. */
    templatesFolder: () =>
      withAccess(async (access) => {
        const folder = await templatesFolder(access.readConfig);
        return (await access.hasFolder(folder)) ? folder : undefined;
      }),
    search: (within: string | undefined, request: SearchRequest) =>
      ask(within, (call, area) => call("search", area, request)),
    listEntries: (within: string | undefined, request: ListRequest) =>
      ask(within, (call, area) => call("list", area, request)),
    latestNote,
    listTasks,
    countTasks,
    taskSettings,
  };
}

async function performEffects<Plan extends { effects: (() => Promise<void>)[] }>(plan: Plan): Promise<Plan> {
  for (const effect of plan.effects) await effect();
  return plan;
}

/** A plan that runs again must not follow the owner to another note. */
function pinningActive(app: ObsidianApp): ObsidianApp {
  let active: Promise<string | undefined> | undefined;
  return { ...app, activePath: () => (active ??= app.activePath()) };
}

function remembering(readConfig: ConfigReader): ConfigReader {
  const read = new Map<string, Promise<unknown>>();
  return (file) => {
    const content = read.get(file) ?? readConfig(file);
    read.set(file, content);
    return content;
  };
}
