import { isRecord, TrefoilError } from "../../worker/protocol.ts";
import { roles } from "../results/columns.ts";
import type { TableIdentity } from "../results/identity.ts";

// The form of a table's identity, which a link, a recipe file or a lesson may bring.

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === "string";
const whole: Test = (value) => Number.isInteger(value) && Number(value) >= 0;
const cell: Test = (value) => value === null || text(value) || Number.isFinite(value);
const kind: Test = (value) => value === "number" || value === "text" || value === "date";
const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const list = (test: Test) => (value: unknown) => Array.isArray(value) && value.every(test);
const record = (tests: Record<string, Test>) => (value: unknown) =>
  isRecord(value) && Object.entries(tests).every(([key, test]) => test(value[key]));

const fileRows = {
  rowNumbers: optional(list(whole)),
  rowNames: optional(list((name) => name === null || text(name))),
};

const describing = list(record({ name: text, kind, values: list(cell) }));

const parts: Record<keyof TableIdentity, Test> = {
  ...fileRows,
  columns: list(
    record({
      name: text,
      kind,
      role: (value) => roles.some((role) => role === value),
      unit: optional(text),
      categories: optional(list(text)),
      logarithm: optional(record({ offset: whole })),
      file: optional(text),
      reason: optional(text),
    }),
  ),
  inputNames: list(text),
  describing,
  leftOutRows: list(record({ reason: text, rowNumbers: list(whole) })),
  shape: optional((value) => list(whole)(value) && (value as number[]).length === 2),
  test: optional(record({ ...fileRows, title: text, describing: optional(describing) })),
};

const checked = new WeakSet<object>();

export function checkIdentity(table: unknown): TableIdentity | undefined {
  if (table === undefined || checked.has(table as object)) return table as TableIdentity;
  const given = isRecord(table) ? table : {};
  const [wrong] = Object.entries(parts).find(([key, test]) => !test(given[key])) ?? [];
  if (wrong) throw new TrefoilError("type", "table", `The table's "${wrong}" cannot be read.`);
  checked.add(given);
  return table as TableIdentity;
}
