import { stroked } from "../../../import/paint/spray.ts";
import type { Scene } from "../../../shell/lab.ts";
import { lazy } from "../../../ui/Lazy.tsx";
import { mapOf, squareControls, squareMap } from "./recipe.ts";

export const paint: Scene = {
  id: "paint",
  name: "Paint",
  group: "Basics",
  title: "Paint your own points",
  caption:
    "Spray points on the stage, and the sheet settles on them. Play shows how it gets there.",
  recipe: mapOf(
    { inputs: stroked([2, 8, 8, 8, 2, 2, 8, 2]) },
    squareMap(10, { epochs: 20, finalRadius: 0.6, scaling: "none" }),
  ),
  Stage: lazy(() => import("../views/scenes/Paint.tsx"), "Paint"),
  controls: squareControls,
};
