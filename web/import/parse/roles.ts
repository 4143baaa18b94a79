import { dateTime } from "../../../wasm/library/table/dates.ts";
import type { Column, Kind } from "../../../wasm/library/table/types.ts";
import { coordinatesAmong, isLatitude, isLongitude } from "./places.ts";

/** A target is a number to predict; a label is a class. */
export type Role = "input" | "target" | "label" | "unused";

/** A column forecast from its own past: `lags` values in a row give the one `ahead` steps on. */
export interface Series {
  column: number;
  /** Left out, the network chooses. */
  lags?: number;
  ahead: number;
}

/** What to do with each column of a table. */
export interface Plan {
  roles: Role[];
  series: Series | null;
}

/** What a network asks of a table. */
export interface Needs {
  /** Whether it learns a target or a label, rather than only showing labels. */
  supervised: boolean;
  /** Whether it can use a row with a blank input. */
  blanks: boolean;
  /** The two coordinates of a place, and no other input. */
  places?: boolean;
}

/** What the preview shows of a column, and what its role is suggested from. */
export interface Profile {
  name: string;
  kind: Kind;
  filled: number;
  /** Counted up to `manyValues`. */
  distinct: number;
  whole: boolean;
  /** Whether it goes up by one from row to row. */
  counting: boolean;
  first: (string | number | null)[];
}

export const manyValues = 1000;
const mostClasses = 50;
const mostCategories = 12;

export function profile({ name, kind, values }: Column): Profile {
  const seen = new Set<string | number>();
  let [filled, whole, counting] = [0, kind === "number", kind === "number" && values.length > 3];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (counting && i > 0) counting = value === Number(values[i - 1]) + 1;
    if (value === null) continue;
    filled++;
    whole &&= Number.isInteger(value);
    if (seen.size < manyValues) seen.add(value);
  }
  return { name, kind, filled, distinct: seen.size, whole, counting, first: values.slice(0, 5) };
}

/** A number column as it is, or a date column in days since 1970. */
export function numbersOf(column: Column): (number | null)[] {
  if (column.kind === "number") return column.values;
  return column.values.map((date) => (date === null ? null : dateTime(date) / 86_400_000));
}

const idName =
  /^(?:#|id|index|idx|key|row|no\.?|nr\.?|unnamed: 0|speaker|subject|participant)$|[ _.-]id$|^id[ _.-]/i;
const className = /^(?:class|label|species|category|digit|diagnosis|cultivar|variety)(?:es|s)?$/i;
const targetName = /^(?:target|output|outcome|response|price|quality)$/i;
/** The names of columns that tell the time, from the largest unit to the smallest. */
export const timeUnits = [
  /^(?:year|yr)s?$/i,
  /^(?:quarter|qtr)$/i,
  /^month$/i,
  /^week$/i,
  /^day$/i,
  /^hour$/i,
  /^(?:t|time|timestamp|date|step|period)$/i,
];

function whyUnused(column: Profile, rows: number, columns: number): string | null {
  const { name, kind, filled, distinct, whole, counting } = column;
  if (filled === 0) return "empty";
  if ((idName.test(name) || /[a-z]I[dD]$/.test(name)) && (whole || kind === "text")) return "an ID";
  if (counting && columns > 2 && (rows > 10 || !/^x\d?$/i.test(name))) return "counts the rows";
  if (kind === "date") return "a date";
  if (kind === "text" && distinct === 1) return "always the same";
  if (kind === "text" && (distinct > mostClasses || (distinct === filled && rows > 3))) {
    return "names, not classes";
  }
  return filled * 2 < rows ? "mostly blank" : null;
}

/** "F2" and "F3", or "length (mm)" and "depth (mm)", are measurements of one family. */
function areSiblings(a: Profile, b: Profile): boolean {
  const stem = (name: string): string => name.replace(/[\d_ ]+$/, "");
  const unit = (name: string): string | undefined => /\(.*\)$/.exec(name.slice(-30))?.[0];
  return stem(a.name) === stem(b.name) || (unit(a.name) ?? 0) === unit(b.name);
}

function outcomeOf(usable: Profile[], all: Profile[], needs: Needs): Profile | undefined {
  const named = all.find(({ name, distinct }) => className.test(name) && distinct <= mostClasses);
  if (named) return named;
  const texts = usable.filter(({ kind }) => kind === "text");
  const richest = texts.toSorted((a, b) => b.distinct - a.distinct)[0];
  const [last, before] = usable.toReversed();
  if (last?.kind === "text") return last;
  const target = usable.find(({ name }) => targetName.test(name));
  if (needs.supervised) {
    return target ?? (richest && before && areSiblings(last, before) ? richest : last);
  }
  if (target && target.distinct <= mostCategories) return target;
  return richest ?? all.find(({ kind, distinct }) => kind === "text" && distinct > 1);
}

function suggestSeries(columns: Profile[], rows: number): Series | null {
  const rest = columns.filter(
    ({ kind, name }) => kind !== "date" && !timeUnits.some((unit) => unit.test(name)),
  );
  if (rest.length !== 1 || rest[0].kind !== "number" || rows < 30) return null;
  return { column: columns.indexOf(rest[0]), ahead: 1 };
}

export interface Suggestion extends Plan {
  /** For each column that is left unused, why. */
  reasons: (string | null)[];
}

/** Roles that make sense of an ordinary table with no setting touched. */
export function suggest(columns: Profile[], rows: number, needs: Needs): Suggestion {
  const reasons = columns.map((column) => whyUnused(column, rows, columns.length));
  const usable = columns.filter((_, j) => !reasons[j]);
  const alone = !needs.supervised && columns.length === 1;
  const outcome = alone ? undefined : outcomeOf(usable, columns, needs);
  const numbers = usable.filter((column) => column !== outcome && column.kind === "number");
  // Cities in a row count up by one, as an index does.
  const counters = columns.filter(
    (column) => column.kind === "number" && !numbers.includes(column),
  );
  const coordinates = coordinatesAmong([...numbers, ...counters]);
  const roles = columns.map((column, j): Role => {
    if (column === outcome) {
      const few = column.whole && column.distinct <= 10 && column.distinct * 2 <= column.filled;
      const isClass = column.kind === "text" || few || className.test(column.name);
      return isClass || !needs.supervised ? "label" : "target";
    }
    if (needs.places) return coordinates.includes(column) ? "input" : "unused";
    if (reasons[j]) return "unused";
    if (column.kind === "number") return "input";
    if (column.distinct > mostCategories) reasons[j] = "many categories";
    return reasons[j] || (!needs.supervised && numbers.length > 1) ? "unused" : "input";
  });
  // With nothing else to go on, time or a row's count is the input after all.
  const spare = columns.findIndex(
    ({ kind, filled }, j) => roles[j] === "unused" && kind !== "text" && filled > 0,
  );
  if (!roles.includes("input") && spare >= 0) roles[spare] = "input";
  return {
    roles,
    series: needs.supervised ? suggestSeries(columns, rows) : null,
    reasons: reasons.map((reason, j) => (roles[j] === "unused" ? reason : null)),
  };
}

/** Whether a table lists cities: by its names, and with little but their coordinates as numbers. */
export function looksLikePlaces(columns: Profile[]): boolean {
  const numbers = columns.filter(({ kind, counting }) => kind === "number" && !counting);
  const named = columns.some(({ name }) => /^(?:city|town|place|stop|capital)$/i.test(name));
  if (numbers.length === 2) return named || numbers.some(isLatitude);
  return named && numbers.length === 3 && numbers.some(isLatitude) && numbers.some(isLongitude);
}
