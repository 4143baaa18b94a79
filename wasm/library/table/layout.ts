import { commonest, isFilled, sortOf, tidy } from "./cells.ts";
import type { Cell, Line, Source } from "./types.ts";

/** Where a table stands in its file. */
export interface Layout {
  header: Line | null;
  /** A row of units below the header. */
  units?: (string | null)[];
  /** The first row of data. */
  start: number;
  /** A row has from `needed` to `width` cells; the difference is delimiters at its end. */
  needed: number;
  width: number;
}

type Sort = ReturnType<typeof sortOf>;
type Sorted = Line & { sorts: Sort[]; filled: number };

const countIn = (line: Sorted, columns: number[], sort: Sort): number =>
  columns.filter((j) => line.sorts[j] === sort).length;

/** The columns that hold mostly numbers or dates, judged by the later rows. */
function valueColumns(lines: Sorted[], width: number): number[] {
  const regular = lines.filter(({ cells }) => cells.length === width);
  const later = regular.slice(Math.floor(regular.length / 2));
  return Array.from({ length: width }, (_, j) => j).filter((j) => {
    const having = (sort: Sort): number => later.filter(({ sorts }) => sorts[j] === sort).length;
    return having("value") > having("word");
  });
}

/** Names that are numbers: years in a row, or 0, 1, 2 above fractions. */
function isNumberedHeader(first: Line, second: Line | undefined, columns: number[]): boolean {
  const numbers = (line: Line): number[] =>
    columns.filter((j) => isFilled(first.cells[j] ?? "")).map((j) => Number(line.cells[j]));
  const counts = (row: number[]): boolean => row.every((value, k) => value === row[0] + k);
  const names = numbers(first);
  if (!second || names.length < 3 || !counts(names) || counts(numbers(second))) return false;
  const years = names[0] >= 1800 && names[0] <= 2100;
  return years || (names[0] === 0 && !numbers(second).every(Number.isInteger));
}

const unitForm = /^(?:[[(].*[\])]|[%°µμ]?[\p{L}/²³]{0,3}|\p{L}{1,3}\/\p{L}{1,3}[²³23]?)$/u;
const isDash = (cell: Cell): boolean => /^[-–—]?$/.test(tidy(cell));
const isUnitsRow = ({ cells }: Line): boolean => cells.every((cell) => unitForm.test(tidy(cell)));

/** Of the rows above the data, the one that names the most columns. */
function bestHeader(above: Sorted[], width: number): Sorted | undefined {
  const fitting = above.filter(({ cells }) => cells.length === width);
  let best: Sorted | undefined;
  let most = 0;
  for (const line of fitting.length > 0 ? fitting : above) {
    const names = new Set(line.cells.filter((_, j) => line.sorts[j] === "word")).size;
    const units =
      line.number - 1 === best?.number &&
      isUnitsRow(line) &&
      best.filled >= Math.max(2, line.filled);
    const data = line.sorts.includes("value") && names === most;
    if (names >= most && !units && !data) [best, most] = [line, names];
  }
  return best;
}

function headerAmongWords(lines: Sorted[], widest: number): [Sorted | undefined, Sorted] {
  const first = lines.find(({ filled }) => filled * 2 > widest) ?? lines[0];
  const recurs = (line: Line): boolean =>
    line.number > first.number && line.cells.some((c, j) => isFilled(c) && c === first.cells[j]);
  return [lines.some(recurs) ? undefined : first, first];
}

/** The header, if there is one, and the row on which the table begins. */
function findHeader(
  lines: Sorted[],
  columns: number[],
  width: number,
): [Sorted | undefined, Sorted] {
  const widest = commonest(lines.map(({ filled }) => filled)) ?? 1;
  if (columns.length === 0) return headerAmongWords(lines, widest);
  const isData = (line: Sorted): boolean =>
    countIn(line, columns, "word") === 0 &&
    countIn(line, columns, "value") > 0 &&
    (line.filled * 2 > widest || !line.sorts.includes("word"));
  const at = lines.findIndex(isData);
  const above = at < 0 ? lines.slice(0, 1) : lines.slice(0, at);
  const naming = (line: Sorted): boolean =>
    (line.filled > 1 || widest === 1 || (line.cells.length === 2 && !isFilled(line.cells[0]))) &&
    countIn(line, columns, "word") > 0;
  const header = bestHeader(above.filter(naming), width);
  if (header) return [header, header];
  const first = above.find(({ cells, filled }) => cells.length === width && filled > 1);
  const top = first ?? lines[Math.max(at, 0)];
  return [isNumberedHeader(top, lines[lines.indexOf(top) + 1], columns) ? top : undefined, top];
}

/** R writes no name above its row names, so its header is one cell short. */
function withRowNames(head: Line[], usual: number): Line[] {
  const at = head.findIndex(({ cells }) => cells.length === usual);
  const [names, rows] = [head[at - 1], head.slice(at)];
  const isShort =
    names?.cells.length === usual - 1 &&
    usual > 2 &&
    names.cells.every((cell) => sortOf(cell) === "word") &&
    rows.some(({ cells }) => isFilled(cells[usual - 1] ?? "")) &&
    // Where a full header follows, this was a title.
    (rows[0].cells.some((cell) => sortOf(cell) === "value") ||
      !rows.at(-1)?.cells.some((cell) => sortOf(cell) === "value"));
  return isShort ? head.with(at - 1, { ...names, cells: ["", ...names.cells] }) : head;
}

function unitOf(cell: Cell): string | null {
  const text = tidy(cell);
  return (
    (unitForm.test(text) && text.replace(/^[[(]\s*|\s*[\])]$/g, "").replace(/^[-–—]$/, "")) || null
  );
}

const extent = ({ cells }: Line): number => cells.findLastIndex(isFilled) + 1;

/** The layout that a format declares, or else the one that its first rows show. */
export function findLayout({ head, names, comment }: Source, hasHeader?: boolean): Layout {
  const start = head[0].number;
  if (names)
    return {
      header: { cells: names, number: 0 },
      start,
      needed: names.length,
      width: names.length,
    };
  const layout = detectLayout(head, hasHeader ?? (names === false ? false : undefined));
  const named =
    comment && hasHeader !== false && (!layout.header || (hasHeader && !detectLayout(head).header));
  return named ? { ...detectLayout(head, false), header: comment } : layout;
}

/** Tells the header from titles above it, units below it and the data. */
function detectLayout(rows: Line[], hasHeader?: boolean): Layout {
  const usual =
    commonest(rows.map(({ cells }) => cells.length).filter((length) => length > 1)) ?? 1;
  const head = withRowNames(rows, usual);
  const lines = head.map((line) => ({
    ...line,
    sorts: line.cells.slice(0, 4000).map(sortOf),
    filled: line.cells.filter(isFilled).length,
  }));
  const columns = valueColumns(lines, Math.min(usual, 4000));
  const [found, top] = findHeader(lines, columns, usual);
  const header = (hasHeader ?? found) ? top : null;

  const below = lines.filter(({ number }) => number > top.number);
  const units =
    header &&
    below.length > 1 &&
    countIn(below[0], columns, "value") === 0 &&
    (countIn(below[0], columns, "word") > 0 || below[0].cells.every(isDash));
  if (header) {
    const start = (units ? below[0] : header).number + 1;
    return {
      header,
      start,
      units: units ? below[0].cells.map(unitOf) : undefined,
      needed: extent(top),
      width: top.cells.length,
    };
  }
  // The first row may be the odd one. One or two numbers before the table give its size.
  const model =
    lines.find(({ number, cells }) => number >= top.number && cells.length === usual) ?? top;
  const isSize =
    model !== top &&
    top.filled <= 2 &&
    top.filled < usual &&
    model === below[0] &&
    top.cells.every((cell) => Number.isInteger(Number(cell)));
  return {
    header,
    start: (isSize ? model : top).number,
    needed: extent(model),
    width: model.cells.length,
  };
}
