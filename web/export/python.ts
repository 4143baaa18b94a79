import { maybeAWord, neverAWord } from "../../wasm/library/table/cells.ts";
import { type Coding, codingOf, likelyHeaders } from "../shell/results/columns.ts";
import type { TableIdentity } from "../shell/results/identity.ts";
import template from "./script.py?raw";

/** A value as a Python literal. Text is quoted and escaped, so a column's name cannot become code. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  return Number.isFinite(value) ? String(value) : "np.nan";
}

/** A NumPy array, with a row of a matrix on each line. */
export function array(values: readonly unknown[]): string {
  if (!Array.isArray(values[0])) return `np.array(${literal(values)}, dtype=float)`;
  return `np.array([\n${values.map((row) => `    ${literal(row)},\n`).join("")}], dtype=float)`;
}

interface Script {
  /** What the network is. It holds no text of the person's. */
  about: string;
  /** What a printed line holds, in words. */
  answers: string;
  inputNames: string[];
  /** Says how a file's columns become those inputs. */
  table: Pick<TableIdentity, "columns">;
  /** Python sources, which together define `predict(rows)`. */
  code: string[];
  /** Python expressions by name. */
  constants: Record<string, string>;
  /** A few rows to try it on. */
  examples: readonly unknown[];
}

/** An input's column, the name of the function that reads its cells, and what that function needs. */
function source({ column: { name, kind, logarithm }, category }: Coding): unknown[] {
  if (category !== undefined) return [name, "indicator", category];
  return logarithm
    ? [name, "logarithm", logarithm.offset]
    : [name, kind === "date" ? "days" : "number"];
}

/** A script that prints the answers for its examples, or for the rows of a CSV file. */
export function script(given: Script): string {
  const { about, answers, inputNames, table, code, constants, examples } = given;
  const sources = codingOf(table, inputNames).map((coding) => `    ${literal(source(coding))},\n`);
  const definitions = Object.entries({
    INPUTS: literal(inputNames),
    ANSWERS: literal(answers),
    ...constants,
    EXAMPLES: array(examples),
    SOURCES: `[\n${sources.join("")}]`,
    HEADERS: literal([
      ...new Map(
        [inputNames, ...likelyHeaders(table, inputNames).toReversed()].map((names) => [
          names.length,
          names,
        ]),
      ).values(),
    ]),
    NEVER_A_WORD: literal(neverAWord.source),
    MAYBE_A_WORD: literal(maybeAWord.source),
  }).map(([name, value]) => `${name} = ${value}`);
  const network = ["", ...code, definitions.join("\n")].join("\n\n").replace(/^\n/, "");
  return template.replace("ABOUT", about).replace("# NETWORK", () => network);
}
