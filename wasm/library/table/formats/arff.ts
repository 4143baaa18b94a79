import { TrefoilError } from "../../error.ts";
import { checkShape, quote } from "../refusals.ts";
import { lineSource } from "../sources.ts";
import type { Kind, ReadOptions, Source } from "../types.ts";

// Weka's Attribute-Relation File Format: a header of @attribute lines, then @data.

export const isArff = (start: string): boolean =>
  /^[ \t]*@relation\b/im.test(start) && /^[ \t]*@attribute\s/im.test(start);

const token = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}]+/g;

const tokensOf = (line: string): string[] =>
  (line.match(token) ?? ([] as string[])).filter((text) => text[0] !== "%");

function unquoted(text: string): string {
  if (text.length < 2 || !/^['"]/.test(text) || text.at(-1) !== text[0]) return text;
  return text.slice(1, -1).replace(/\\(.)/g, (_, sign) => ("nrt".includes(sign) ? " " : sign));
}

interface Attribute {
  name: string;
  /** A date's is left to be detected, since its pattern may be one that stays text. */
  kind?: Kind;
  /** What a sparse row means by leaving it out: 0, or the first of its nominal values. */
  absent: string;
  datePattern?: string;
}

function readAttribute(line: string): Attribute {
  const [, written = "", type = "", first = ""] = tokensOf(line);
  const name = unquoted(written);
  if (type === "{") return { name, kind: "text", absent: unquoted(first) };
  if (/^(?:numeric|real|integer)/i.test(type)) return { name, kind: "number", absent: "0" };
  if (/^string$/i.test(type)) return { name, kind: "text", absent: "" };
  if (/^date$/i.test(type)) return { name, absent: "", datePattern: first };
  const message = `The attribute ${quote(name)} is of type ${quote(type)}, not numeric, nominal, string or date.`;
  throw new TrefoilError("type", "file", message);
}

/** `{1 X, 3 "class A"}` lists the attributes that are not 0, each after its index from 0. */
function sparseRow(tokens: string[], attributes: Attribute[], number: number): string[] {
  const cells = attributes.map(({ absent }) => absent);
  for (let k = 1; k < tokens.length && tokens[k] !== "}"; k += 2) {
    if (!/^\d+$/.test(tokens[k]) || Number(tokens[k]) >= cells.length) {
      const message = `Row ${number} gives a value for attribute ${quote(tokens[k])}, but they count from 0 to ${cells.length - 1}.`;
      throw new TrefoilError("shape", "rows", message);
    }
    cells[Number(tokens[k])] = unquoted(tokens[k + 1] ?? "");
  }
  return cells;
}

function readRow(line: string, attributes: Attribute[], number: number): string[] {
  const tokens = tokensOf(line);
  if (tokens[0] === "{") return sparseRow(tokens, attributes, number);
  // A closing {5} is the row's weight.
  if (tokens.at(-1) === "}" && tokens.at(-3) === "{") tokens.length -= 3;
  // Files that were made by hand leave cells empty, and values with spaces unquoted.
  const byCommas = tokens.length > 0 && tokens.length !== attributes.length && line.split(",");
  const fits = byCommas && byCommas.length === attributes.length;
  return (fits ? byCommas : tokens).map((cell) => unquoted(cell.trim()));
}

export function arffSource(text: string): Source {
  const data = /^[ \t]*@data\b/im.exec(text);
  if (!data) throw new TrefoilError("missing", "rows", "This ARFF file has no @data line.");
  const header = text.slice(0, data.index).split("\n");
  const declared = header.filter((line) => /^\s*@attribute\s/i.test(line));
  checkShape(1, declared.length);
  const attributes = declared.map(readAttribute);
  const pattern = attributes.find(({ datePattern }) => datePattern)?.datePattern ?? "";
  const options: ReadOptions = {
    decimal: ".",
    dateOrder: /d.*M/.test(pattern) ? "dmy" : "mdy",
    kinds: Object.fromEntries(attributes.flatMap(({ name, kind }) => (kind ? [[name, kind]] : []))),
  };
  return lineSource(
    text,
    (line, number) => (number > header.length ? readRow(line, attributes, number) : []),
    { names: attributes.map(({ name }) => name), options },
  );
}
