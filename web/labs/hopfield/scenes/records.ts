import { times } from "../../../data/arrays.ts";
import type { Values } from "../../../worker/protocol.ts";

// A record is a line of text. Each character is a column of five neurons: its number in binary.

export const fields = [
  { name: "Country", width: 9 },
  { name: "Capital", width: 8 },
  { name: "Currency", width: 8 },
];

export const records = [
  ["AUSTRALIA", "CANBERRA", "DOLLAR"],
  ["BRAZIL", "BRASILIA", "REAL"],
  ["GHANA", "ACCRA", "CEDI"],
  ["HUNGARY", "BUDAPEST", "FORINT"],
  ["JAPAN", "TOKYO", "YEN"],
  ["KENYA", "NAIROBI", "SHILLING"],
  ["PORTUGAL", "LISBON", "EURO"],
  ["THAILAND", "BANGKOK", "BAHT"],
];

const alphabet = " ABCDEFGHIJKLMNOPQRSTUVWXYZ.,-'&";
export const bits = 5;
export const recordLength = fields.reduce((sum, { width }) => sum + width, 0);

/** The neurons of a line, row by row. A character outside the alphabet, such as "?", is unknown. */
export function encode(line: string): (number | null)[] {
  return times(bits * recordLength, (i) => {
    const code = alphabet.indexOf(line[i % recordLength]);
    const bit = bits - 1 - Math.floor(i / recordLength);
    return code < 0 ? null : ((code >> bit) & 1) * 2 - 1;
  });
}

/** The line that some outputs spell, with "?" for a character that has an unknown bit. */
export function decode(outputs: ArrayLike<number>, off = -1): string {
  const character = (place: number): string => {
    const column = times(bits, (row) => outputs[row * recordLength + place]);
    if (column.some((output) => !(Math.abs(output - 1) < 0.25 || Math.abs(output - off) < 0.25)))
      return "?";
    return alphabet[column.reduce((code, output) => 2 * code + Number(output > 0.5), 0)];
  };
  return times(recordLength, (place) => character(place)).join("");
}

/** One line from the text of each field, filled out with `filler`. */
export function lineOf(texts: string[], filler: string): string {
  return fields
    .map(({ width }, f) => texts[f].toUpperCase().padEnd(width, filler).slice(0, width))
    .join("");
}

export function recordData(): Values {
  return {
    patterns: records.map((record) => encode(lineOf(record, " "))),
    names: records.map(([country]) => country),
    shape: [bits, recordLength],
    probe: encode(lineOf(["", "NAIR", ""], "?")),
  };
}
