import type { Database } from "../../base/database.js";
import type { Area } from "../area.js";
import type { PluginConnection } from "../plugin/client.js";
import { configReader } from "../store/config-files.js";
import type { TaskSettings } from "../tasks/settings.js";
import { dataviewQueries } from "./dataview/queries.js";
import { fenceLister } from "./fence-query.js";
import { diskScanner } from "./intake/disk-scan.js";
import { noteRows } from "./intake/note-rows.js";
import { pluginFeed } from "./intake/plugin-feed.js";
import { type EngineHooks, reconciler } from "./intake/reconcile.js";
import { linkQueries } from "./links/queries.js";
import { lister } from "./listing.js";
import { noteQueries } from "./note-query.js";
import { searcher } from "./search/queries.js";
import { wordIndex } from "./search/word-index.js";
import type { TaskFilter } from "./tasks/filter.js";
import { type TaskListRequest, taskQueries } from "./tasks/queries.js";
import { taskRows } from "./tasks/rows.js";
import { wikiQueries } from "./wiki/queries.js";

export interface EngineSetup {
  root: string;
  /** For a vault whose store is the plugin. */
  plugin?: PluginConnection;
  /** Handed in, since making them would load zod on this thread too. */
  taskDefaults: TaskSettings;
}

export type IndexEngine = ReturnType<typeof indexEngine>;

/** All that can be asked of the index. It runs on the worker thread, so arguments and results are plain data. */
export function indexEngine(db: Database, { root, plugin, taskDefaults }: EngineSetup, hooks: EngineHooks) {
  const tasks = taskRows(db, taskDefaults);
  const words = wordIndex(db);
  const { list, count } = taskQueries(db);
  const { scanner, readConfig } = plugin
    ? pluginFeed(db, plugin)
    : { scanner: diskScanner(root), readConfig: configReader(root) };
  const { unlistedIn, ...upkeep } = reconciler(db, scanner, noteRows(db, tasks), words, hooks);
  const search = searcher(db, words, readConfig);
  const links = linkQueries({ db, words, readConfig });
  return {
    ...upkeep,
    readConfig,
    ...links,
    ...dataviewQueries({ db, links }),
    ...noteQueries(db, unlistedIn),
    ...wikiQueries({ db, links, search }),
    list: lister(db),
    listFences: fenceLister(db),
    search,
    listTasks(area: Area, settings: TaskSettings, request: TaskListRequest) {
      tasks.follow(settings);
      return list(area, request);
    },
    countTasks(area: Area, settings: TaskSettings, filter: TaskFilter, today: string) {
      tasks.follow(settings);
      return count(area, filter, today);
    },
  };
}
