import { rowOf } from "../worker/protocol.ts";
import type { Exchange, TableUse } from "./io.ts";
import { rowNames } from "./parse/coding.ts";
import { isLatitude, isLongitude } from "./parse/places.ts";

/** Cities from two columns of a table, for a lab that takes cities. */
export function citiesFromTable({ name, open }: NonNullable<Exchange["cities"]>): TableUse {
  return {
    name,
    needs: { supervised: false, blanks: false, places: true },
    open(coded) {
      const { inputs, inputNames, labels } = coded;
      const cities = Array.from({ length: inputs.rows }, (_, i) => [...rowOf(inputs, i)]);
      const names = rowNames(coded).map((row, i) => labels?.[i] ?? row);
      const [first, second] = inputNames.map((column) => ({ name: column }));
      if (!isLatitude(first) && !isLongitude(second)) return open({ cities, names });
      const notices = [
        "The coordinates are latitude and longitude, so lengths are kilometers on the globe.",
      ];
      return { ...open({ cities, names, metric: "globe" }), notices };
    },
  };
}
