import { TrefoilError } from "../../wasm/library/error.ts";
import { plainNumber, toAscii } from "../../wasm/library/table/numbers.ts";
import { count, quote } from "../../wasm/library/table/refusals.ts";

/** What a comma between two digits does. */
export type Commas = "separate" | "decimal";

export interface Typed {
  rows: number[][];
  /** How commas were read, where the text allows both readings. */
  commas: Commas | null;
}

export const longestExercise = 100_000;

export const transpose = (rows: number[][]): number[][] =>
  rows[0].map((_, j) => rows.map((row) => row[j]));

function fraction(token: string): number {
  const single = /^[-+]?[¼-¾⅐-⅞]$/.test(token);
  const [above, below = "1", extra] = (single ? token.normalize("NFKC") : token).split(/[/⁄]/);
  const value = plainNumber(above) / plainNumber(below);
  return extra === undefined && Number.isFinite(value) ? value : NaN;
}

/** Drops what surrounds the numbers in a textbook: names, TeX and the marks for a transpose. */
function bare(text: string): { text: string; transposed: boolean } {
  const plain = toAscii(text.replaceAll("ᵀ", "^T").replaceAll("′", "'"))
    .replace(/[^\S\n]+/g, " ")
    .replace(/\\begin\{[a-zA-Z]{1,12}\}/g, "[")
    .replace(/\\end\{[a-zA-Z]{1,12}\}/g, "]")
    .replace(/\\[dt]?frac\{([^{}]{1,20})\}\{([^{}]{1,20})\}/g, "$1/$2")
    .replace(/\\left|\\right|\$/g, "")
    .replaceAll("\\\\", "\n")
    .replace(/(?<![\p{L}\d.])\\?\p{L}[\p{L}\p{N}_^{}]{0,12}(?:\(\d{1,3}\))? ?[=:]/gu, "\n")
    .replace(/([-+]) (?=[\d.])/g, "$1")
    .replace(/ ?\/ ?/g, "/");
  const mark = /(?<=[\])])(?:'|\^?[Tt]|\^\{[Tt]\})/g;
  // A mark on each vector only says that the book prints it upright. On a matrix it is meant.
  const onMatrix = /[\])](?:'|\^?[Tt]|\^\{[Tt]\})$/.test(plain.trimEnd());
  const transposed = onMatrix && plain.match(mark)?.length === 1;
  return { text: plain.replace(mark, "").replace(/(?<=[\])])\./g, ""), transposed };
}

function checkBrackets(text: string, field: string): void {
  const opened = text.match(/[[({]/g)?.length ?? 0;
  if (opened === (text.match(/[\])}]/g)?.length ?? 0)) return;
  throw new TrefoilError("shape", field, "A bracket lacks its partner.");
}

function readRows(text: string, commas: Commas, field: string): number[][] {
  const pointed = commas === "decimal" ? text.replace(/(?<=\d),(?=\d)/g, ".") : text;
  // In (0,3; 0,5) the semicolons part the entries of one vector.
  const joined = pointed.replace(/\( ?[^\s(),;]+(?: ?; ?[^\s(),;]+)+ ?\)/g, (vector) =>
    vector.replaceAll(";", " "),
  );
  const lines = joined.split(/[\n;[\](){}]/).map((line) => line.split(/[ ,&|]/).filter(Boolean));
  const rows = lines
    .filter((tokens) => tokens.length > 0)
    .map((tokens, i) =>
      tokens.map((token) => {
        const value = fraction(token);
        if (!Number.isNaN(value)) return value;
        throw new TrefoilError("type", field, `${quote(token)} in row ${i + 1} is not a number.`);
      }),
    );
  if (rows.length === 0) throw new TrefoilError("missing", field, "There are no numbers.");
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd < 0) return rows;
  const has = count(rows[odd].length, "number");
  throw new TrefoilError(
    "shape",
    field,
    `Row ${odd + 1} has ${has}, but row 1 has ${rows[0].length}.`,
  );
}

function attempt(text: string, commas: Commas, field: string): number[][] | TrefoilError {
  try {
    return readRows(text, commas, field);
  } catch (error) {
    if (error instanceof TrefoilError) return error;
    throw error;
  }
}

/** The likelier reading of a text that allows both. The page shows it and offers the other. */
function likelier(text: string): Commas {
  const spaced = /\d,\d+(?:\/\d+)? [-+\d]|\d [-+]?\d+,\d/.test(text);
  const listed = /(?<!\d)0,\d+, |, [-+]?0,\d/.test(text) || /\([-+]?\d+,\d+ ?;/.test(text);
  const lone = !/[[({]/.test(text) && /(?<!\d)0,(?:[2-9]|\d\d)/.test(text);
  return spaced || listed || lone ? "decimal" : "separate";
}

/**
 * Reads vectors or a matrix as a textbook prints them: (1, 1, -1), [1 1; 0 1] or a row a line, with
 * fractions such as 1/4 and decimal commas such as 0,3.
 */
export function readMatrix(typed: string, field: string, commas?: Commas): Typed {
  if (typed.length > longestExercise) {
    const message = `Typed text may have ${count(longestExercise, "character")}. Use a file for more.`;
    throw new TrefoilError("limit", field, message);
  }
  const { text, transposed } = bare(typed.replace(/\r\n?/g, "\n"));
  checkBrackets(text, field);
  const separate = attempt(text, "separate", field);
  const mayBeDecimal = /\d,\d/.test(text) && !/\d\.\d|,[-+]/.test(text);
  const decimal = mayBeDecimal ? attempt(text, "decimal", field) : null;
  const both = Array.isArray(separate) && Array.isArray(decimal);
  const chosen = both ? (commas ?? likelier(text)) : null;
  const rows = Array.isArray(decimal) && chosen !== "separate" ? decimal : separate;
  if (!Array.isArray(rows)) throw rows;
  return { rows: transposed && rows.length > 1 ? transpose(rows) : rows, commas: chosen };
}
