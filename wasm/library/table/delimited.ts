import Papa from "papaparse";
import { TrefoilError } from "../error.ts";
import { limits } from "../generated/limits.ts";
import { commonest, isFilled, sortOf } from "./cells.ts";
import { readDate } from "./dates.ts";
import { checkShape } from "./refusals.ts";
import { headRows, type Line, type Source } from "./types.ts";

/** ASCII's group separator stands in for the delimiter of a file with a single column. */
const none = "\x1d";
const sampleLength = 1 << 18;
const share = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

function sampleRows(sample: string, delimiter: string): string[][] {
  const { data } = Papa.parse<string[]>(sample, { delimiter, newline: "\n", preview: headRows });
  return data.filter((row) => row.some(isFilled));
}

/** High when a delimiter cuts most rows into equally many cells, and those are numbers. */
function regularity(rows: string[][]): number {
  const width = commonest(rows.map((row) => row.length).filter((length) => length > 1));
  const regular = rows.filter((row) => row.length === width);
  // A long preamble may outnumber the table's rows, but then the table comes last.
  const last = rows.slice(-3).every((row) => row.length === width);
  if (regular.length * 2 < rows.length && !last) return 0;
  const cells = regular.slice(-10).flatMap((row) => row.slice(0, 50));
  return regular.length / rows.length + share(cells, (cell) => sortOf(cell) === "value");
}

const spacesToTabs = (text: string): string =>
  text.replace(/[ \t]+/g, "\t").replace(/^\t|\t$/gm, "");

/** Papa Parse's own guess is misled by decimal commas and by titles. */
function findDelimiter(sample: string): string {
  const [first = "", ...rest] = sampleRows(sample, none).map((row) => row[0]);
  const allValues = rest.every((line) => sortOf(line) !== "word" && !line.includes("\t"));
  if (allValues && (readDate(first) || !/[\t;,|]|^[-\d. ]+$/.test(first))) {
    const named = first.trim().split(/ +/).length;
    if (named === 1 || readDate(first) || rest[0]?.trim().split(/ +/).length !== named) return none;
  }
  const delimiters = ["\t", ";", ",", "|"];
  const fits = delimiters.map((delimiter) => regularity(sampleRows(sample, delimiter)));
  const best = Math.max(...fits);
  if (best > 0) return delimiters[fits.indexOf(best)];
  return regularity(sampleRows(spacesToTabs(sample), "\t")) > 1.3 ? " " : none;
}

/** A quote opens a cell only as its first character, so spaces before one must go. */
function closeUpQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  return text.replace(new RegExp(`(^|[${delimiter}]) *("[^"]*(?:""[^"]*)*")`, "gm"), "$1$2");
}

/** Refuses a table that is too large from its line ends alone, before any cell is made. */
function checkLength(text: string, columns: number): void {
  const empty = /[ \t,;|]*\n/y;
  const most = Math.min(limits.rows, limits.cells / columns) + headRows;
  let [rows, lines, quoted] = [0, 0, false];
  // Not indexOf: V8 may move a search from before a loop into it, which makes the loop quadratic.
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 34) quoted = !quoted;
    if (code !== 10 || quoted) continue;
    empty.lastIndex = at + 1;
    if (!empty.test(text)) rows++;
    if (rows > most) checkShape(rows, columns);
    if (++lines > 3 * limits.rows) checkShape(lines, 1);
  }
}

function parse(text: string, delimiter: string, visit: (line: Line, share: number) => unknown) {
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    fastMode: false, // It would split the whole text into lines at once.
    step({ data: cells, errors, meta }, parser) {
      number++;
      if (errors.length > 0) {
        const message = `A quotation mark in row ${number} opens a cell and does not close it.`;
        throw new TrefoilError("shape", "rows", message);
      }
      if (!cells.some(isFilled)) return;
      if (visit({ cells, number }, meta.cursor / text.length) === false) parser.abort();
    },
  });
}

/** The rows of CSV, TSV and their kin. */
export function delimitedSource(raw: string): Source {
  // A code fence or Excel's "sep=" line is emptied, not removed, so that rows keep their numbers.
  let text = raw.includes("\r") ? raw.replace(/\r\n?/g, "\n") : raw;
  if (text.startsWith("```")) text = text.replace(/^```.*$/gm, "");
  const declared = /^sep=([\t;,|])$/m.exec(text.slice(0, 6))?.[1];
  if (declared) text = text.slice(5);

  const sample = text.slice(0, text.lastIndexOf("\n", sampleLength) + 1 || sampleLength);
  const found = declared ?? findDelimiter(text.length > sampleLength ? sample : text);
  const delimiter = found === " " ? "\t" : found;
  const widths = sampleRows(found === " " ? spacesToTabs(sample) : sample, delimiter);
  const columns = commonest(widths.map((row) => row.length)) ?? 1;
  checkShape(1, columns - 1); // Less one, for a delimiter that ends each row.
  checkLength(text, Math.max(1, columns - 1));
  text = closeUpQuotes(found === " " ? spacesToTabs(text) : text, delimiter);

  const head: Line[] = [];
  parse(text, delimiter, (line) => head.push(line) < headRows);
  return {
    head,
    each: (visit) => parse(text, delimiter, visit),
    delimiter: found === none ? "" : found,
    sheets: [],
  };
}
