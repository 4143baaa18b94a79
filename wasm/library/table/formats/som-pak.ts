import { plainNumber } from "../numbers.ts";
import { checkShape } from "../refusals.ts";
import { lineSource } from "../sources.ts";
import type { Source } from "../types.ts";

// The data files of Kohonen's SOM_PAK and LVQ_PAK, and of the SOM Toolbox. The first line gives the
// dimension. Each row has that many numbers, with x for a missing one, and then any labels.

const dimensionLine = /^(\d{1,5})(?:\s+(?:hexa|rect)\b.*)?$/;
const words = (line: string): string[] => line.trim().split(/\s+/);
const isRow = (line: string): boolean => line !== "" && line[0] !== "#";
/** Directions for SOM_PAK's own training. */
const isQualifier = (word: string): boolean => /^(?:weight|fixed)=/.test(word);

/** The dimension, if a text opens as such a file does. */
export function somPakDimension(start: string): number | undefined {
  const lines = start.split("\n", 500).map((line) => line.trim());
  const [first = "", ...rows] = lines.filter(isRow).slice(0, 4);
  const dimension = Number(dimensionLine.exec(first)?.[1]);
  if (!(dimension > 1) || rows.length === 0) return undefined;
  const fits = (row: string): boolean => {
    const cells = words(row);
    const isNumber = (cell: string): boolean =>
      /^x$/i.test(cell) || !Number.isNaN(plainNumber(cell));
    const numbers = cells.filter(isNumber).length;
    // Many more numbers mean that the first line counts something else, such as the rows.
    return (
      numbers <= dimension + 1 && cells.slice(0, dimension).filter(isNumber).length === dimension
    );
  };
  return rows.every(fits) ? dimension : undefined;
}

export function somPakSource(text: string, dimension: number): Source {
  checkShape(1, dimension);
  const named = (mark: string): string[] =>
    new RegExp(`^#${mark}[ \\t]+(.*\\S)`, "m").exec(text)?.[1].split(/\s+/) ?? [];
  const rowsOf = (labels?: number): Source =>
    lineSource(text, (line) => {
      if (!isRow(line) || dimensionLine.test(line)) return [];
      const cells = words(line).filter((word) => !isQualifier(word));
      for (let j = 0; j < dimension; j++) if (cells[j] === "x" || cells[j] === "X") cells[j] = "";
      while (labels && cells.length >= dimension && cells.length < dimension + labels)
        cells.push("");
      return cells;
    });
  let labels = 0;
  rowsOf().each(({ cells }) => {
    labels = Math.max(labels, cells.length - dimension);
  });
  checkShape(1, dimension + labels);
  const [inputNames, labelNames] = [named("n"), named("l")];
  const labelColumns = Array.from(
    { length: labels },
    (_, k) => labelNames[k] ?? (k > 0 ? `label ${k + 1}` : "label"),
  );
  const inputs = Array.from({ length: dimension }, (_, j) => inputNames[j] ?? `Column ${j + 1}`);
  const kinds = Object.fromEntries(labelColumns.map((name) => [name, "text" as const]));
  return {
    ...rowsOf(labels),
    names: [...inputs, ...labelColumns],
    options: { decimal: ".", kinds },
  };
}
