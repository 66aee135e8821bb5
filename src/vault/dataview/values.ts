import { DateTime, Duration } from "luxon";

export interface Types {
  null: null;
  array: Value[];
  boolean: boolean;
  date: DateTime;
  duration: Duration;
  function: Lambda;
  link: Link;
  number: number;
  object: Fields;
  string: string;
  widget: ExternalLink;
}

export type Lambda = (...args: Value[]) => Value;

export type Value =
  null | boolean | number | string | DateTime | Duration | Link | ExternalLink | Fields | Lambda | Value[];

export interface WrittenLink {
  path: string;
  /** After the `#`: a heading, or `^block-id`. */
  fragment?: string;
  display?: string;
  isEmbed?: boolean;
}

export class Link {
  private found: string | undefined;

  /** With `keepsPath`, as for a link written in the query, `path` stays as it was written. */
  constructor(
    readonly written: WrittenLink,
    private readonly resolve: (linkPath: string) => string | undefined,
    private readonly keepsPath = false,
  ) {}

  /** The file that it leads to, or else its path as written. Most links are never followed, so this is found late. */
  get target(): string {
    this.found ??= this.resolve(this.written.path) ?? this.written.path;
    return this.found;
  }

  get path(): string {
    return this.keepsPath ? this.written.path : this.target;
  }

  with(changes: Omit<WrittenLink, "path">): Link {
    return new Link({ ...this.written, ...changes }, this.resolve, this.keepsPath);
  }
}

const asWritten = () => undefined;

export function linkToFile(path: string, fragment?: string): Link {
  return new Link({ path, fragment }, asWritten);
}

export class ExternalLink {
  constructor(
    readonly url: string,
    readonly display: string,
  ) {}
}

/** An object. It is never a JavaScript one, so no name reaches a prototype, and a field can be read on demand. */
export abstract class Fields {
  /** Tells notes and list items apart without reading them. */
  abstract readonly identity: string | undefined;
  abstract get(key: string): Value | undefined;
  abstract keys(): string[];

  entries(): [string, Value][] {
    return this.keys().map((key) => [key, this.get(key) ?? null]);
  }
}

export class FieldsBy extends Fields {
  constructor(
    readonly get: (key: string) => Value | undefined,
    readonly keys: () => string[],
    readonly identity: string | undefined = undefined,
  ) {
    super();
  }
}

export function fieldsOf(entries: [string, Value][]): Fields {
  const values = new Map(entries);
  return new FieldsBy(
    (key) => values.get(key),
    () => [...values.keys()],
  );
}

/** Remembers lists, dates and the like. Working out a small value again costs less than a map for each note. */
export function keepingObjects(compute: (key: string) => Value | undefined): Fields["get"] {
  let known: Map<string, Value> | undefined;
  return (key) => {
    const value = known?.get(key) ?? compute(key);
    const isLarge = typeof value === "string" ? value.length > 100 : typeof value === "object" && value !== null;
    if (isLarge) known = (known ?? new Map()).set(key, value);
    return value;
  };
}

export function remembered<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Result;
  };
}

/** The fields of both; where they share a name, that of `top`. */
export function layered(base: Fields, top: Fields): Fields {
  const get = (key: string) => {
    const value = top.get(key);
    return value === undefined ? base.get(key) : value;
  };
  return new FieldsBy(get, () => [...new Set([...base.keys(), ...top.keys()])], top.identity);
}

export function withField(base: Fields, name: string, value: Value): Fields {
  return new FieldsBy(
    (key) => (key === name ? value : base.get(key)),
    () => [...new Set([...base.keys(), name])],
  );
}

export function typeOf(value: Value): keyof Types {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value as keyof Types;
  if (Array.isArray(value)) return "array";
  if (value instanceof Fields) return "object";
  if (value instanceof Link) return "link";
  if (value instanceof DateTime) return "date";
  return value instanceof Duration ? "duration" : "widget";
}

export function isTruthy(value: Value): boolean {
  if (typeof value !== "object" || value === null) return Boolean(value);
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Fields) return value.identity !== undefined || value.keys().length > 0;
  if (value instanceof Link) return value.written.path !== "";
  return value instanceof ExternalLink || value.toMillis() !== 0;
}

/** Thrown when one row's values do not suit an operation. Not an `Error`: thousands of stack traces would be slow. */
export class Mismatch {
  constructor(
    readonly problem: string,
    /** Where in the query. If absent, the innermost expression that it passes through sets it. */
    public at?: number,
  ) {}
}
