import { TrefoilError } from "../../../wasm/library/error.ts";
import { plainNumber } from "../../../wasm/library/table/numbers.ts";
import { checkShape, count, quote } from "../../../wasm/library/table/refusals.ts";

const metrics = ["EUC_2D", "CEIL_2D", "ATT", "GEO"] as const;

export interface Cities {
  cities: number[][];
  names: string[];
  /** The rule for distances. Without one they are Euclidean and not rounded. */
  metric?: (typeof metrics)[number] | "globe";
}

/** Whether a text opens with the keywords of a TSPLIB file. */
export const isTsplib = (start: string): boolean =>
  /^[ \t]*(?:EDGE_WEIGHT_TYPE[ \t]*:|NODE_COORD_SECTION|TOUR_SECTION)/m.test(start);

function readCity(line: string, number: number): number[] {
  const numbers = line.split(/\s+/, 4).map((token) => plainNumber(token));
  if (numbers.length === 3 && !numbers.some(Number.isNaN)) return numbers;
  const message = `Line ${number}, ${quote(line)}, is not a city's number and its two coordinates.`;
  throw new TrefoilError("type", "cities", message);
}

function checkKeywords(keywords: Map<string, string>): Cities["metric"] {
  const type = keywords.get("TYPE") ?? "TSP";
  if (!type.startsWith("TSP")) {
    throw new TrefoilError("type", "TYPE", `This TSPLIB file is of type ${quote(type)}, not TSP.`);
  }
  const named = keywords.get("EDGE_WEIGHT_TYPE");
  if (!named) return undefined;
  const metric = metrics.find((known) => known === named);
  if (metric) return metric;
  const message = `EDGE_WEIGHT_TYPE is ${quote(named)}; it must be EUC_2D, CEIL_2D, ATT or GEO.`;
  throw new TrefoilError("range", "EDGE_WEIGHT_TYPE", message);
}

/** Reads the cities of a TSPLIB file (G. Reinelt's format), with coordinates as the file has them. */
export function readTsplib(text: string): Cities {
  const keywords = new Map<string, string>();
  const cities: number[][] = [];
  let [number, inCities] = [0, false];
  for (const [whole] of text.matchAll(/.*(?:\r\n|[\n\r\u2028\u2029]|$)/g)) {
    checkShape(++number, 2);
    const line = whole.trim();
    const [, keyword, value] = /^([A-Z_]{3,})\s*:?\s*(.*)$/.exec(line) ?? [];
    if (keyword === "EOF") break;
    if (keyword) {
      keywords.set(keyword, value);
      inCities = keyword === "NODE_COORD_SECTION";
      if (inCities) checkKeywords(keywords);
    } else if (inCities && line) cities.push(readCity(line, number));
  }
  const metric = checkKeywords(keywords);
  if (cities.length === 0) throw new TrefoilError("missing", "cities", "The file lists no cities.");
  const dimension = keywords.get("DIMENSION") ?? String(cities.length);
  if (Number(dimension) !== cities.length) {
    const message = `DIMENSION is ${quote(dimension)}, but the file has ${count(cities.length, "line")} of coordinates.`;
    throw new TrefoilError("shape", "DIMENSION", message);
  }
  const names = cities.map(([node]) => String(node));
  return { cities: cities.map((city) => city.slice(1)), names, metric };
}
