import Papa from "papaparse";
import { TrefoilError } from "../../error.ts";
import { limits } from "../../generated/limits.ts";
import { commonest, isFilled, sortOf } from "../cells.ts";
import { readDate } from "../dates.ts";
import { checkShape, listRows, quote } from "../refusals.ts";
import { lineSource } from "../sources.ts";
import { headRows, type Line, type Source } from "../types.ts";
import { commentTest, namesIn, withoutComments } from "./comments.ts";
import { atRuns, type Cut, cuts } from "./spaced.ts";

/** ASCII's group separator stands in for the delimiter of a file with a single column. */
const none = "\x1d";
const sampleLength = 1 << 18;
const share = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / Math.max(1, items.length);

/** The start of a text, in whole lines unless the first is longer. */
export const sampleOf = (text: string): string =>
  text.length <= sampleLength
    ? text
    : text.slice(0, text.lastIndexOf("\n", sampleLength) + 1 || sampleLength);

/** A delimiter, or a way to cut at spaces. */
type Parting = string | Cut;

function sampleRows(sample: string, parting: Parting): string[][] {
  const rows =
    typeof parting === "string"
      ? Papa.parse<string[]>(requoted(sample, parting), {
          delimiter: parting,
          newline: "\n",
          preview: headRows,
        }).data
      : sample.split("\n", headRows).map((line) => parting(line.trim()));
  return rows.filter((row) => row.some(isFilled));
}

interface Fit {
  parting: Parting;
  /** The share of the rows that have the usual number of cells, or 0 where too few do. */
  regular: number;
  /** Some cells of those rows. */
  cells: string[];
  /** The share of them that are numbers or dates. */
  values: number;
  width: number;
}

function fitOf(sample: string, parting: Parting): Fit {
  const rows = sampleRows(sample, parting);
  const width = commonest(rows.map((row) => row.length).filter((length) => length > 1)) ?? 0;
  const regular = rows.filter((row) => row.length === width);
  // A long preamble may outnumber the table's rows, but then the table comes last.
  const last = rows.slice(-3).every((row) => row.length === width);
  const enough = regular.length * 2 >= rows.length || last;
  const cells = enough ? regular.slice(-10).flatMap((row) => row.slice(0, 50)) : [];
  const values = share(cells, (cell) => sortOf(cell) === "value");
  return {
    parting,
    regular: enough ? share(rows, (row) => row.length === width) : 0,
    cells,
    values,
    width,
  };
}

/** The first of those that score highest. */
const best = (fits: Fit[], score: (fit: Fit) => number): Fit =>
  fits.reduce((most, fit) => (score(fit) > score(most) ? fit : most));

const holdsTwoNumbers = (cell: string): boolean =>
  /^\s*[-+]?[\d.]+(?:e[-+]?\d+)? +[-+]?[\d.]+(?:e[-+]?\d+)?(?: |$)/i.test(cell) &&
  sortOf(cell) === "word";

/** The best way to cut at spaces, unless that would only cut names into their words. */
function spacedFit(sample: string): Fit | undefined {
  const plain = fitOf(sample, atRuns);
  const others = plain.regular < 1 ? cuts.slice(1).map((cut) => fitOf(sample, cut)) : [];
  // Another way must do more than to take in a header or a title.
  const gain = 1.5 / sampleRows(sample, atRuns).length;
  const fit = best(
    [plain, ...others],
    ({ parting, regular }) => regular - (parting === atRuns ? 0 : gain),
  );
  const allText = fit.regular > 0.9 && (fit.width > 3 || /"[ \t]+"/.test(sample));
  return fit.regular > 0 &&
    (fit.regular + fit.values > 1.3 || (fit.values > 0 && fit.regular > 0.6) || allText)
    ? fit
    : undefined;
}

/** Papa Parse's own guess is misled by decimal commas and by titles. */
function findParting(sample: string): Parting {
  const [first = "", ...rest] = sampleRows(sample, none).map((row) => row[0]);
  const allValues = rest.every((line) => sortOf(line) !== "word" && !line.includes("\t"));
  if (allValues && (readDate(first) || !/[\t;,|]|^[-\d. ]+$/.test(first))) {
    const named = first.trim().split(/ +/).length;
    const second = rest[0]?.trim().split(/ +/).length ?? named;
    if (named === 1 || readDate(first) || second !== named) return none;
  }
  // One column, indented or followed by tabs.
  if (
    [first, ...rest].every((line) => !/[\t;,|]|\d +[-\d]/.test(line.trim())) &&
    sample.includes("\t")
  )
    return (line) => [line];
  const delimited = best(
    ["\t", ";", ",", "|"].map((delimiter) => fitOf(sample, delimiter)),
    ({ regular, values }) => regular + values,
  );
  const { parting, regular, cells } = delimited;
  const mixed = share(cells, holdsTwoNumbers) > 0.1;
  if (regular > 0 && !mixed && (parting !== "\t" || regular === 1)) return parting;
  const spaced = spacedFit(sample);
  if (regular === 0) return spaced?.parting ?? none;
  const better =
    spaced &&
    (mixed
      ? spaced.regular + spaced.values > regular + delimited.values
      : spaced.regular > regular);
  return better ? spaced.parting : parting;
}

/** MATLAB ends each row of a matrix with a semicolon, which is then no delimiter. */
function withoutRowEnds(text: string, sample: string): string {
  if (!sample.includes(";")) return text;
  const lines = sample.split("\n", headRows).filter(isFilled);
  const number = String.raw`[-+]?[\d.]+(?:e[-+]?\d+)?`;
  const row = String.raw`\s*${number}(?:(?:, *|[ \t]+)(?:${number}|NaN))+\s*`;
  // In "1,5;" the comma is as likely a decimal one, and in "1 234;" the space may part thousands.
  const isRow = (line: string): boolean =>
    line.length < 1e5 &&
    new RegExp(`^${row}$`, "i").test(line) &&
    (sortOf(line) === "word" || line.includes("."));
  if (lines.length === 1 && lines[0].split(";").filter(isFilled).every(isRow))
    return text.replaceAll(";", "\n");
  const ended = share(
    lines.slice(-20),
    (line) => isRow(line.replace(/;\s*(?:%.*)?$/, "")) && line.includes(";"),
  );
  return ended >= 0.5 ? text.replace(/;[ \t]*(?:%.*)?$/gm, "") : text;
}

/** Programs that write tabs seldom quote, so a cell may start with a quote and go on: "Big" Al. */
function requoted(text: string, delimiter: string): string {
  if (delimiter !== "\t" || !text.includes('"')) return text;
  return text.replace(
    /(^|\t)("[^"\t\n]*" *[^"\s][^\t\n]*)/gm,
    (_, before, cell) => `${before}"${cell.replaceAll('"', '""')}"`,
  );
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
  // Most texts have too few line ends to need a closer look.
  let [ends, last] = [0, text.indexOf("\n")];
  for (; last >= 0 && ends <= most; ends++) last = text.indexOf("\n", last + 1);
  if (ends <= most) return;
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

function parsedSource(raw: string, delimiter: string): Source {
  const text = requoted(closeUpQuotes(raw, delimiter), delimiter);
  const head: Line[] = [];
  parse(text, delimiter, (line) => head.push(line) < headRows);
  const each: Source["each"] = (visit) => parse(text, delimiter, visit);
  return { head, each, delimiter: delimiter === none ? "" : delimiter };
}

/** The rows of CSV, TSV and their kin. */
export function delimitedSource(raw: string): Source {
  // A code fence or Excel's "sep=" line is emptied, not removed, so that rows keep their numbers.
  let whole = raw.startsWith("```") ? raw.replace(/^```.*$/gm, "") : raw;
  const declared = /^sep=([\t;,|])$/m.exec(whole.slice(0, 6))?.[1];
  if (declared) whole = whole.slice(5);

  const bare = (): string => withoutComments(sampleOf(whole)).text.replace(/^\n+/, "");
  if (!declared) whole = withoutRowEnds(whole, bare());
  const sample = bare();
  const parting = declared ?? findParting(sample);
  const rows = sampleRows(sample, parting);
  const columns = commonest(rows.map((row) => row.length)) ?? 1;
  // Less one, for a delimiter that ends each row. A single line may yet be folded.
  if (rows.length > 1) checkShape(1, columns - 1);
  else if (!sample.includes("\n"))
    checkShape(
      (columns * whole.length) / Math.max(1, sample.length) / limits.columns,
      limits.columns,
    );
  checkLength(whole, rows.length > 1 ? Math.max(1, columns - 1) : 1);

  const cut: Cut = (line) => sampleRows(line, parting)[0] ?? [];
  const example = rows.findLast((row) => row.length === columns) ?? [""];
  const { text, comments } = withoutComments(whole, commentTest(cut, example));
  const source =
    typeof parting === "string"
      ? parsedSource(text, parting)
      : lineSource(text, parting, { delimiter: " " });
  if (comments.length === 0) return source;

  const above = comments.filter(({ number }) => number < source.head[0]?.number);
  const last = above.at(-1);
  const names =
    last?.number === source.head[0]?.number - 1 && namesIn(last, above.length === 1, cut);
  const comment =
    names && names.length === columns && columns > 1
      ? { cells: names, number: last.number }
      : undefined;
  const notes = comments.filter((found) => !comment || found !== last);
  const where = listRows(notes.map(({ number }) => number));
  const notices =
    notes.length > 0 ? [`Left out ${where} (${quote(notes[0].text)}): comments.`] : [];
  return { ...source, comment, notices };
}
