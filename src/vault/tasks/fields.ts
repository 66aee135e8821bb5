export type TaskFormat = "tasksPluginEmoji" | "dataview";

const PRIORITY_EMOJI: Record<string, string> = { highest: "🔺", high: "⏫", medium: "🔼", low: "🔽", lowest: "⏬" };
const DAY = /^\d{4}-\d{2}-\d{2}$/;

/** In the order that the plugin writes them. The first emoji is written; the others are only read. */
const FIELDS = [
  { name: "id", emoji: ["🆔"], key: "id", value: /^[\w-]+$/ },
  { name: "dependsOn", emoji: ["⛔"], key: "dependsOn", value: /^[\w-]+(?: *, *[\w-]+)*$/ },
  { name: "priority", emoji: [], key: "priority", value: /^(?:highest|high|medium|low|lowest)$/ },
  { name: "recurrence", emoji: ["🔁"], key: "repeat", value: /^[a-zA-Z0-9, !]+$/ },
  { name: "onCompletion", emoji: ["🏁"], key: "onCompletion", value: /^[a-zA-Z]+$/ },
  { name: "createdDate", emoji: ["➕"], key: "created", value: DAY },
  { name: "startDate", emoji: ["🛫"], key: "start", value: DAY },
  { name: "scheduledDate", emoji: ["⏳", "⌛"], key: "scheduled", value: DAY },
  { name: "dueDate", emoji: ["📅", "📆", "🗓"], key: "due", value: DAY },
  { name: "cancelledDate", emoji: ["❌"], key: "cancelled", value: DAY },
  { name: "doneDate", emoji: ["✅"], key: "completion", value: DAY },
] as const;

export type FieldName = (typeof FIELDS)[number]["name"];

/**
 * Values as written, left to right. The first one counts; duplicates, and values that mean nothing to the plugin,
 * are held too, so that rebuilding a line never drops them.
 */
export type Fields = { [Name in FieldName]?: string[] };

interface FoundField {
  name: FieldName;
  value: string;
  start: number;
}

const BY_KEY = new Map(FIELDS.map((field) => [field.key as string, field]));
const BY_EMOJI = new Map(FIELDS.flatMap((field) => field.emoji.map((emoji) => [emoji as string, field] as const)));
const PRIORITY_BY_EMOJI = new Map(Object.entries(PRIORITY_EMOJI).map(([priority, emoji]) => [emoji, priority]));

// No value holds one of these emoji or a bracket, so each attempt stops at the next field and the search is linear.
const EMOJI = [...BY_EMOJI.keys(), ...PRIORITY_BY_EMOJI.keys()].join("|");
const LAST_EMOJI_FIELD = new RegExp(`(${EMOJI})\uFE0F?([\\w, !-]*)$`);
const LAST_DATAVIEW_FIELD = /(?:\[ *(\w+)::([\w, !-]*)\]|\( *(\w+)::([\w, !-]*)\))(?: *,)?$/;

/** The field that `text` ends with, if any. */
export function lastField(text: string, format: TaskFormat): FoundField | undefined {
  const match = (format === "dataview" ? LAST_DATAVIEW_FIELD : LAST_EMOJI_FIELD).exec(text);
  if (!match) return undefined;
  const label = match[1] ?? match[3] ?? "";
  const value = (match[2] ?? match[4] ?? "").trim();
  const priority = PRIORITY_BY_EMOJI.get(label);
  if (priority) return value ? undefined : { name: "priority", value: priority, start: match.index };
  const field = BY_EMOJI.get(label) ?? BY_KEY.get(label);
  return field?.value.test(value) ? { name: field.name, value, start: match.index } : undefined;
}

/** Each field with the space that goes before it. */
export function writeFields(fields: Fields, format: TaskFormat): string {
  return FIELDS.flatMap(({ name, emoji, key }) =>
    (fields[name] ?? []).map((value) => {
      if (format === "dataview") return `  [${key}:: ${value}]`;
      return name === "priority" ? ` ${PRIORITY_EMOJI[value]}` : ` ${emoji[0]} ${value}`;
    }),
  ).join("");
}
