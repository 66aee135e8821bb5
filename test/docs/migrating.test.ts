import { expect, test } from "vitest";
import type { Checks } from "./migrating/checks.js";
import { ENHANCED, ENHANCED_OFFERS } from "./migrating/enhanced.js";
import { KOBSIDIAN, KOBSIDIAN_OFFERS } from "./migrating/kobsidian.js";
import { callsIn, readDoc, rowsUnder } from "./migrating/page.js";
import { serveFixture } from "./migrating/server.js";

const PREDECESSORS = [
  { name: "kObsidian", offers: KOBSIDIAN_OFFERS, count: 66 + 4 + 4, checks: KOBSIDIAN as Checks },
  { name: "The enhanced server", offers: ENHANCED_OFFERS, count: 18 + 6, checks: ENHANCED },
].map((predecessor) => ({ ...predecessor, rows: rowsUnder(predecessor.name) }));

const words = (text: string) => text.trim().split(/[\s,]+/);
const prefixed = (prefix: string, names: string) => words(names).map((name) => prefix + name);

test.each(PREDECESSORS)("$name has a row for each tool and mode", ({ offers, count, rows }) => {
  const tools = offers.split(";").map(words);
  expect(tools).toHaveLength(count);
  const wanted = tools.flatMap(([tool = "", ...modes]) => [[tool], ...modes.map((mode) => [tool, mode])]);
  const labels = rows.map(({ label }) => words(label));
  expect(wanted.filter((parts) => !labels.some((label) => parts.every((part) => label.includes(part))))).toEqual([]);
});

test("every call on the page does what its row is for", { timeout: 120_000 }, async () => {
  const calls = PREDECESSORS.flatMap(({ rows }) => rows.flatMap((row) => row.calls));
  expect(callsIn(readDoc("migrating"))).toEqual(calls);
  const run = await serveFixture();
  for (const { rows, checks } of PREDECESSORS) {
    expect(rows.map(({ label }) => label)).toEqual(Object.keys(checks));
    for (const { label, calls } of rows) {
      const wanted = [checks[label] ?? []].flat();
      const answers = await run(calls);
      expect.soft(answers, label).toMatchObject(wanted.map((check) => ({ opened: [], ran: [], ...check })));
      expect
        .soft(
          answers.map(({ files }) => files),
          label,
        )
        .toEqual(wanted.map(({ files = {} }) => files));
    }
  }
});

test("the page, or one that it points to, accounts for each setting and POST parameter", () => {
  const settings = [
    ...prefixed("OBSIDIAN_", "VAULT_PATH VAULT_<NAME> VAULTS API_URL API_VERIFY_TLS REST_API_KEY API_KEY BASE_URL"),
    ...prefixed("OBSIDIAN_", "VERIFY_SSL ENABLE_CACHE CACHE_REFRESH_INTERVAL_MIN API_SEARCH_TIMEOUT_MS"),
    ...prefixed("KOBSIDIAN_", "HTTP_HOST HTTP_PORT HTTP_BEARER_TOKEN ALLOWED_ORIGINS PROTOCOL_VERSION"),
    ...prefixed("KOBSIDIAN_", "VAULT_DISCOVERY VAULT_ALLOW VAULT_DENY OBSIDIAN_CONFIG DISABLE_UPDATE_CHECK"),
    ...words("ROOT SOURCES_DIR CONCEPTS_DIR ENTITIES_DIR INDEX_FILE LOG_FILE SCHEMA_FILE STALE_DAYS"),
    ...prefixed("MCP_", "SERVER_NAME SERVER_VERSION LOG_LEVEL TRANSPORT_TYPE HTTP_PORT HTTP_HOST HTTP_STATELESS"),
    ...prefixed("MCP_", "ALLOWED_ORIGINS AUTH_MODE AUTH_SECRET_KEY AUTH_KEY"),
    ...words("CHATGPT_LAYER_ENABLED CHATGPT_MANIFEST_PATH CHATGPT_ACTIONS_PATH OAUTH_* LOGS_DIR NODE_ENV"),
  ];
  const renamed = words(`
    contextLength modified_since modified_until pageSize page maxMatchesPerFile format useActiveFile usePeriodicNote
    project insertAt indentLevel listStyle operation lineNumber newStatus targetLineNumber searchInSection exactMatch`);
  const pages = ["migrating", "settings", "wiki"].map(readDoc).join();
  expect([...settings, ...renamed].filter((name) => !pages.includes(`\`${name}\``))).toEqual([]);
});
