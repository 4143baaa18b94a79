import type { PageRecipe, Values } from "../../worker/protocol.ts";
import type { MapParams } from "./run.ts";

/** A hexagonal torus needs an even number of rows, and a radius that was lowered must not grow back. */
export function knockOn({ params, auto = [] }: PageRecipe, changed: Values): Values {
  const { rows, radius, finalRadius, lattice, toroidal } = params as MapParams;
  const wraps =
    toroidal && lattice === "hexagonal" && !("rows" in changed) && !auto.includes("rows");
  return {
    ...(wraps &&
      rows > 1 &&
      rows % 2 === 1 && {
        rows: rows + 1,
        columns: params.columns === rows ? rows + 1 : params.columns,
      }),
    ...("radius" in changed && radius < finalRadius && { finalRadius: "auto" }),
  };
}
