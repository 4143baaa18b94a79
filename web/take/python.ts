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
  /** What the network is and what `predict` answers. It holds no text of the person's. */
  about: string;
  /** Defines `predict(rows)`. */
  code: string;
  /** Python expressions by name. */
  constants: Record<string, string>;
  /** A few rows to try it on. */
  examples: readonly unknown[];
}

/** A script that prints the answers for its examples, or for the rows of a CSV file. */
export function script({ about, code, constants, examples }: Script): string {
  const definitions = Object.entries({ ...constants, EXAMPLES: array(examples) });
  return `"""${about}

Saved from Trefoil. Run it alone, or give it a CSV file of rows with a header.
"""
import sys

import numpy as np


${code.trim()}


${definitions.map(([name, value]) => `${name} = ${value}`).join("\n")}

if __name__ == "__main__":
    rows = EXAMPLES
    if len(sys.argv) > 1:
        rows = np.genfromtxt(sys.argv[1], delimiter=",", skip_header=1, ndmin=2, encoding="utf-8")
    for answer in predict(rows):
        print(answer.tolist())
`;
}
