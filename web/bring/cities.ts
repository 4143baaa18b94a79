import { rowOf } from "../worker/protocol.ts";
import type { Exchange, TableUse } from "./exchange.ts";

/** Cities from two columns of a table, for a lab that takes cities. */
export function citiesFromTable({ name, open }: NonNullable<Exchange["cities"]>): TableUse {
  return {
    name,
    needs: { supervised: false, blanks: false, places: true },
    open({ inputs, inputNames }) {
      const cities = Array.from({ length: inputs.rows }, (_, i) => [...rowOf(inputs, i)]);
      const latitude = inputNames.findIndex((column) => /^lat(?:itude)?\b/i.test(column));
      if (latitude < 0) return open({ cities });
      const places = cities.map((city) =>
        [city[latitude], city[1 - latitude]].map(toDegreesAndMinutes),
      );
      const notices = [
        "The coordinates are latitude and longitude, so lengths are kilometers on the globe.",
      ];
      return { ...open({ cities: places, metric: "GEO" }), notices };
    },
  };
}

/** TSPLIB writes 48.5 degrees as 48.30. */
function toDegreesAndMinutes(degrees: number): number {
  const whole = Math.trunc(degrees);
  return whole + (degrees - whole) * 0.6;
}
