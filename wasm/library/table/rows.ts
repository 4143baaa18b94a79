import { isFilled, sortOf, tidy } from "./cells.ts";
import type { Layout } from "./layout.ts";
import { ChoiceError, checkShape, count, listRows, quote } from "./refusals.ts";
import type { Line, Source } from "./types.ts";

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

function raggedError({ cells, number }: Line, { needed }: Layout): ChoiceError {
  const has = count(cells.length, "cell");
  return new ChoiceError(
    "shape",
    "ragged",
    `Row ${number} has ${has}, but the table has ${count(needed, "column")}.`,
    [{ value: "skip", label: "Leave such rows out" }],
  );
}

/** Visits the rows of data, and returns notices about the others. */
export function eachDataRow(
  source: Source,
  layout: Layout,
  skipRagged: boolean,
  visit: (line: Line, share: number) => void,
): string[] {
  const { start, needed, width, header } = layout;
  const above: Line[] = [];
  const ragged: number[] = [];
  let footer: Line[] = [];
  let [rows, previous] = [0, start];

  const take = (line: Line, share: number): void => {
    const { cells } = line;
    if (cells.length < needed || (cells.length > width && cells.slice(width).some(isFilled))) {
      if (!skipRagged) throw raggedError(line, layout);
      ragged.push(line.number);
      return;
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
  if (ragged.length > 0) notices.push(`Left out ${listRows(ragged)}: too few or too many cells.`);
  return notices;
}
