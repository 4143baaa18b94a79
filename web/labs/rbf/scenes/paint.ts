import { stroked } from "../../../import/paint/spray.ts";
import type { Scene } from "../../../shell/lab.ts";
import { lazy } from "../../../ui/Lazy.tsx";
import { recipe } from "./basics.ts";

const [a, b] = [stroked([6, 8, 2, 8, 2, 4, 5, 4]), stroked([5, 6, 8, 6, 8, 2, 4, 2])];

export const paint: Scene = {
  id: "paint",
  name: "Paint",
  group: "Basics",
  title: "Paint your own classes",
  caption:
    "Spray points of up to three classes, and the network finds the boundaries between them. Play shows how.",
  recipe: recipe(
    { inputs: [...a, ...b], labels: [...a.map(() => "A"), ...b.map(() => "B")] },
    { centers: 16, widthScale: 1, ridge: 0.01, normalized: true, scaling: "none", testFraction: 0 },
  ),
  Stage: lazy(() => import("../views/scenes/Paint.tsx"), "Paint"),
};
