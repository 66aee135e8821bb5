import { type Access, accessTo, type Note } from "./access.js";
import { notesInRange, requireNote, resolveAddress } from "./address.js";
import type { Area } from "./area.js";
import type { ConfigReader } from "./config.js";
import { today } from "./dates/days.js";
import { VaultError } from "./errors.js";
import type { IndexKeeper } from "./index/keeper.js";
import type { ListRequest } from "./index/listing.js";
import type { SearchRequest } from "./index/search.js";
import type { TaskFilter } from "./index/task-filter.js";
import type { TaskListRequest } from "./index/task-query.js";
import type { IndexCall } from "./index/thread.js";
import { readTask } from "./tasks/facts.js";
import { loadTaskSettings } from "./tasks/settings.js";
import { type Draft, startDraft } from "./writes/draft.js";
import type { WriteRequest, Writer } from "./writes/writer.js";

/** What an answer from the index may be missing. */
export interface Gaps {
  /** The first indexing is still running. */
  partial?: true;
  /** Some of the notes whose text could not be read. */
  unreadable?: string[];
}

export interface VaultParts {
  id: string;
  root: string;
  index: IndexKeeper;
  writer: Writer;
  readConfig: ConfigReader;
}

export type VaultView = ReturnType<typeof viewOf>;

/** A vault as one call sees it. It remembers Obsidian's settings, so take a new view for each call. */
export function viewOf({ id, root, index, writer, readConfig }: VaultParts) {
  const access = accessTo(root, index, remembering(readConfig));
  const taskSettings = () => loadTaskSettings(access.readConfig);

  async function ask<T>(within: string | undefined, query: (call: IndexCall, area: Area) => Promise<T>) {
    const area = await access.area(within);
    const { call, partial } = await index.ready();
    const [answer, unreadable] = await Promise.all([query(call, area), call("unread", area)]);
    const gaps: Gaps = { ...(partial && { partial }), ...(unreadable.length > 0 && { unreadable }) };
    return { ...answer, gaps };
  }

  async function latestNote(within?: string): Promise<{ note: Note; gaps: Gaps }> {
    const { paths, gaps } = await ask(within, async (call, area) => ({ paths: await call("latest", area) }));
    // The index can be a moment behind a note that was just deleted.
    for (const path of paths) {
      const note = await access.noteIfAny(path);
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

  /** Makes all the changes that `plan` saves to its draft, or none. `plan` may run more than once. */
  function write<T>(plan: (draft: Draft) => Promise<T>, options: Pick<WriteRequest<T>, "author" | "describe"> = {}) {
    return writer.write({ ...options, root, plan: () => runPlan(access, plan) });
  }

  return {
    id,
    readNote: async (address: string) => requireNote(access, await resolveAddress(access, address)),
    readRange: (address: string) => notesInRange(access, address),
    hasNote: async (path: string) => (await access.noteIfAny(path)) !== undefined,
    search: (within: string | undefined, request: SearchRequest) =>
      ask(within, (call, area) => call("search", area, request)),
    listEntries: (within: string | undefined, request: ListRequest) =>
      ask(within, (call, area) => call("list", area, request)),
    latestNote,
    listTasks,
    countTasks,
    taskSettings,
    write,
  };
}

async function runPlan<T>(access: Access, plan: (draft: Draft) => Promise<T>) {
  const draft = startDraft(access);
  const result = await plan(draft);
  return { result, changes: draft.changes() };
}

function remembering(readConfig: ConfigReader): ConfigReader {
  const read = new Map<string, Promise<unknown>>();
  return (file) => {
    const content = read.get(file) ?? readConfig(file);
    read.set(file, content);
    return content;
  };
}
