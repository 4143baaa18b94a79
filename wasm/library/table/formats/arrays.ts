import { TrefoilError } from "../../error.ts";
import { limits } from "../../generated/limits.ts";
import { sortOf } from "../cells.ts";
import { checkShape, count, quote } from "../refusals.ts";
import { numbered, sourceOf } from "../sources.ts";
import type { Cell, Source } from "../types.ts";

// Arrays as JSON, Python, NumPy and MATLAB write them: [[1, 2], [3, 4]], array([[1. 2.]]), X = [1 2; 3 4].

type Nested = Cell | Nested[];

const opening =
  /^(?:[ \t]*(?:(?:[#%]|\/\/|import |from ).*)?\n){0,200}[ \t]*(?:(?:const |let |var )?[\w.]+ *= *)?(?:[\w.]+\()?(?:\[\s*(?:[[({"'\d.+-]|true|false|null|nan)|\{\s*[{"])/i;

/** A header such as "[0],[1]" or a row such as "[1] 5 7" is no array: after one, nothing else follows. */
export const isArrayText = (start: string): boolean =>
  opening.test(start) && !/^\s*\[[^[\]\n]*\] *[,;\t ] *[^\s[%#]/.test(start);

const damaged = (cause: string): TrefoilError => new TrefoilError("shape", "rows", cause);

const token =
  /(?:[#%]|\/\/).*|\.\.\.[ \t]*\n|([A-Za-z_][\w.]*) *=|[\w.]+\(|[[\](){};\n]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s,;[\](){}]+/g;

const isList = (item: Nested): item is Nested[] => Array.isArray(item);

function cellOf(text: string): Cell {
  if (text === "...")
    throw damaged(
      "The array was printed with “...” in place of some numbers. Save it with numpy.savetxt.",
    );
  return /^["']/.test(text) ? text.slice(1, -1) : text === "None" ? "" : text;
}

/** An open bracket. In MATLAB a semicolon or a line's end closes one of its `rows`. */
interface Open {
  items: Nested[];
  rows: Nested[][];
  /** Whether it is a call such as array(...), which only hands on its first argument. */
  call: boolean;
}

function closed({ items, rows, call }: Open, outermost: boolean): Nested {
  const all = items.length > 0 ? [...rows, items] : rows;
  if (call) return all[0]?.[0] ?? [];
  // NumPy wraps a long row over several lines, so lines are rows only where nothing is nested.
  const regular = all.length > 1 && all.every((row) => row.length === all[0].length);
  return outermost && regular && !all.some((row) => row.some(isList)) ? all : all.flat(1);
}

/** The text's arrays, each with the name that it is assigned to. */
function readArrays(text: string): { name: string; array: Nested[] }[] {
  const arrays: { name: string; array: Nested[] }[] = [];
  const open: Open[] = [];
  let [name, cells, semicolons] = ["", 0, false];
  for (const [word, assigned] of text.matchAll(token)) {
    const inner = open.at(-1);
    if (/^(?:[#%]|\/\/|\.\.\.\s)/.test(word)) continue;
    if (assigned) name = inner ? name : assigned;
    else if (/^(?:[[{(]|[\w.]+\()$/.test(word)) {
      if (open.push({ items: [], rows: [], call: word.length > 1 }) > limits.nesting)
        throw new TrefoilError(
          "limit",
          "file",
          `The file is nested over ${limits.nesting} levels deep.`,
        );
    } else if (/^[\]})]$/.test(word)) {
      if (!inner) throw damaged(`A ${quote(word)} closes no bracket.`);
      open.pop();
      const outermost = open.every(({ call }) => call);
      const lines = inner.items.length > 0 ? [...inner.rows, inner.items] : inner.rows;
      const array = semicolons && outermost && !inner.call ? lines : closed(inner, outermost);
      if (open.length > 0) open[open.length - 1].items.push(array);
      else if (isList(array) && array.length > 0) arrays.push({ name, array });
      if (open.length === 0) [name, semicolons] = ["", false];
    } else if (word === ";" || word === "\n") {
      semicolons ||= word === ";" && !!inner;
      if (inner?.items.length) inner.rows.push(inner.items.splice(0));
    } else if (inner) {
      inner.items.push(cellOf(word));
      if (++cells > limits.cells) checkShape(cells / limits.columns, limits.columns);
    }
  }
  if (open.length > 0) throw damaged("A bracket opens an array and does not close it.");
  return arrays;
}

const flat = (item: Nested): Cell[] => (isList(item) ? item.flatMap(flat) : [item]);

/** Each item is a row. One that is a matrix is taken line by line, as a picture. */
function rowsSource(items: Nested[], names?: string[]): Source {
  const rows = items.map(flat);
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd >= 0) {
    const which = (i: number): string => (names ? quote(names[i]) : `row ${i + 1}`);
    throw damaged(
      `The arrays differ: ${which(odd)} has ${count(rows[odd].length, "number")}, and ${which(0)} has ${rows[0].length}.`,
    );
  }
  const [first] = items;
  const width = isList(first) && isList(first[0]) ? first[0].length : 0;
  const isPicture = isList(first) && width > 1 && first.length * width === rows[0].length;
  const facts = isPicture ? { shape: [first.length, width] as [number, number] } : {};
  const options = { decimal: "." as const };
  if (!names) {
    const mayBeHeader = rows[0]?.every((cell) => sortOf(cell) === "word");
    return sourceOf(numbered(rows), { facts, options, names: mayBeHeader ? undefined : false });
  }
  const header = ["name", ...rows[0].map((_, j) => `Column ${j + 1}`)];
  return sourceOf(numbered(rows.map((row, i) => [names[i], ...row])), {
    facts,
    options,
    names: header,
  });
}

const jsonCell = (value: unknown): Cell =>
  typeof value === "number" || typeof value === "string"
    ? value
    : value === null || value === undefined
      ? ""
      : JSON.stringify(value);

/** JSON's objects: a list of records, an object of columns, or pandas' `columns` with `data`. */
function objectsSource(text: string): Source {
  let json: object;
  try {
    json = JSON.parse(text.replace(/(?<=[:,[]\s?)NaN(?=\s*[,\]}])/g, "null"));
  } catch (error) {
    throw new TrefoilError(
      "type",
      "file",
      `The file is not valid JSON: ${(error as Error).message}`,
    );
  }
  const table = (names: string[], rows: number, at: (i: number, j: number) => unknown): Source => {
    checkShape(rows, names.length);
    const cells = Array.from({ length: rows }, (_, i) => names.map((_, j) => jsonCell(at(i, j))));
    return sourceOf(numbered(cells), { names, options: { decimal: "." } });
  };
  const { columns, data } = json as { columns?: unknown; data?: unknown };
  if (Array.isArray(columns) && Array.isArray(data))
    return table(columns.map(String), data.length, (i, j) => data[i]?.[j]);
  const records = Array.isArray(json)
    ? json
    : Array.isArray(data) && !Array.isArray(data[0]) && typeof data[0] === "object" && data;
  if (records) {
    const names = [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
    return table(names, records.length, (i, j) => records[i]?.[names[j]]);
  }
  const members = Object.entries(json).filter(([, value]) => value && typeof value === "object");
  const lists = members.map(([, value]) => Object.values(value));
  if (lists.length === 0 || lists.some((list) => list.length !== lists[0].length))
    throw damaged("This JSON file holds no table: no list of rows, and no columns of one length.");
  // A member that is a matrix, such as scikit-learn's `data`, gives a column for each of its own.
  const parts = members.flatMap(([name], k) => {
    const [first] = lists[k];
    if (!Array.isArray(first)) return [{ name, at: (i: number): unknown => lists[k][i] }];
    return first.map((_, j) => ({
      name: `${name} ${j + 1}`,
      at: (i: number) => (lists[k][i] as unknown[])?.[j],
    }));
  });
  return table(
    parts.map(({ name }) => name),
    lists[0].length,
    (i, j) => parts[j].at(i),
  );
}

export function arraySource(text: string): Source {
  if (/^\s*(?:\[\s*)?\{\s*"/.test(text)) return objectsSource(text);
  const arrays = readArrays(text);
  if (arrays.length > 1) {
    const names = arrays.map(({ name }) => name);
    return rowsSource(
      arrays.map(({ array }) => array),
      names.every(Boolean) ? names : undefined,
    );
  }
  const array = arrays[0]?.array ?? [];
  // A list of names is a column, and a list of numbers a row.
  const isColumn = array.some((item) => isList(item) || sortOf(item) === "word");
  return rowsSource(isColumn ? array : [array]);
}
