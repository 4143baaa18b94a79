import { rowsOf } from "../data/arrays.ts";
import type { LabIo } from "../shell/results/io.ts";
import type { TableUse } from "./io.ts";
import { distinctNames } from "./parse/coding.ts";
import { isLatitude, isLongitude } from "./parse/places.ts";

/** Cities from two columns of a table, for a lab that takes cities. */
export function citiesFromTable({ name, open }: NonNullable<LabIo["cities"]>): TableUse {
  return {
    name,
    needs: { supervised: false, blanks: false, places: true },
    open(coded) {
      const { inputs, table } = coded;
      const cities = rowsOf(inputs);
      const names = distinctNames(coded).map((row, i) => table.rowNames?.[i] ?? row);
      const [first, second] = table.inputNames.map((column) => ({ name: column }));
      if (!isLatitude(first) && !isLongitude(second)) return open({ cities, names });
      const notices = [
        "The coordinates are latitude and longitude, so lengths are kilometers on the globe.",
      ];
      return { ...open({ cities, names, metric: "globe" }), notices };
    },
  };
}
