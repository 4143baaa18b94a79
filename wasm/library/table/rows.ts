import { isFilled, sortOf, tidy } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { ChoiceError, checkShape, count, listRows, quote } from "./refusals.ts";
import type { Line, ReadOptions, Source, Table } from "./types.ts";

const totalWord = /^(?:grand )?(?:totals?|sum|mean|average|summe|gesamt):?$/i;
const noteWord = /^(?:[#*]|(?:sources?|notes?)\b)/i;

/** Whether a row would be a total or a footnote, should no data follow it. */
function mayBeFooter({ cells }: Line, afterGap: boolean): boolean {
  const first = cells.find(isFilled);
  if (typeof first !== "string") return false;
  if (totalWord.test(first.trim())) return true;
  if (!afterGap && !noteWord.test(first)) return false;
  return cells.filter(isFilled).length === 1 && sortOf(first) === "word";
}

const misfits = ({ cells }: Line, { needed, width }: Layout): boolean =>
  cells.length < needed || (cells.length > width && cells.slice(width).some(isFilled));

/** Offers only what leaves a table: no leaving out of most rows, and no filling where none is short. */
function raggedError(line: Line, layout: Layout, head: Line[]): ChoiceError {
  const rows = head.filter(({ number }) => number >= layout.start);
  const most = rows.filter((row) => misfits(row, layout)).length * 2 > rows.length;
  const has = count(line.cells.length, "cell");
  return new ChoiceError(
    "shape",
    "ragged",
    `Row ${line.number} has ${has}, but the table has ${count(layout.needed, "column")}.`,
    [
      ...(most ? [] : [{ value: "skip", label: "Leave such rows out" }]),
      ...(most || line.cells.length < layout.needed
        ? [{ value: "fill", label: "Fill short rows with blanks" }]
        : []),
    ],
  );
}

/** The layout in which every one of the first rows fits. */
export function widened(layout: Layout, head: Line[]): Layout {
  const rows = head.filter(({ number }) => number >= layout.start);
  return { ...layout, width: Math.max(layout.width, ...rows.map(({ cells }) => cells.length)) };
}

/** Visits the rows of data, and tells of the others. */
export function eachDataRow(
  source: Source,
  layout: Layout,
  onRagged: ReadOptions["ragged"],
  visit: (line: Line, share: number) => void,
): Pick<Table, "notices" | "leftOutRows"> {
  const { start, needed, width, header } = layout;
  const above: Line[] = [];
  const ragged: number[] = [];
  const short: number[] = [];
  let footer: Line[] = [];
  let [rows, previous] = [0, start];

  const take = (line: Line, share: number): void => {
    if (misfits(line, layout)) {
      const filled = line.cells.filter(isFilled);
      // Tabs that were doubled to align a row part no empty cell.
      if (source.delimiter === "\t" && line.cells.length > width && filled.length === needed)
        line.cells = filled;
      else if (!onRagged) throw raggedError(line, layout, source.head);
      else if (onRagged === "fill" && line.cells.length < needed) short.push(line.number);
      else {
        ragged.push(line.number);
        return;
      }
    }
    checkShape(++rows, needed);
    visit(line, share);
  };

  source.each((line, share) => {
    if (line.number < start) {
      if (line.number !== header?.number) above.push(line);
      return;
    }
    const afterGap = line.number > previous + 1 || footer.length > 0;
    previous = line.number;
    if (rows > 0 && needed > 1 && footer.length < 10 && mayBeFooter(line, afterGap)) {
      footer.push(line);
      return;
    }
    for (const held of footer) take(held, share);
    if (footer.length > 0) footer = [];
    take(line, share);
  });

  const notices: string[] = [];
  const leaveOut = (lines: Line[], reason: string): void => {
    if (lines.length === 0) return;
    const start = quote(tidy(lines[0].cells.find(isFilled) ?? ""));
    notices.push(`Left out ${listRows(lines.map(({ number }) => number))} (${start}): ${reason}.`);
  };
  leaveOut(above, "a title, a note or units above the data");
  leaveOut(footer, "a total or a note below the data");
  if (short.length > 0) notices.push(`Filled the end of ${listRows(short)} with blanks.`);
  if (ragged.length === 0) return { notices, leftOutRows: [] };
  const reason = "too few or too many cells";
  notices.push(`Left out ${listRows(ragged)}: ${reason}.`);
  return { notices, leftOutRows: [{ reason, rowNumbers: ragged }] };
}
