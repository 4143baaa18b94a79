import type { Lab } from "../../shell/lab.ts";
import { keepsChosen, knockOn } from "./chosen.ts";
import { paint } from "./exchange/scene.ts";
import { explain, progress } from "./explain.ts";
import { Side } from "./Side.tsx";
import { Stage } from "./Stage.tsx";
import { byHand, colors, ring, shapes } from "./scenes/basics.ts";
import { failures } from "./scenes/failures.ts";
import { penguins, tour, uses, vowels } from "./scenes/uses.ts";
import { sets } from "./sets.ts";

export const lab: Lab = {
  id: "som",
  scenes: [ring, byHand, penguins, colors, vowels, tour, ...shapes, paint, ...uses, ...failures],
  sets,
  keepsChosen,
  knockOn,
  Stage,
  Side,
  controls: [
    { title: "Map", keys: ["lattice", "rows", "columns"] },
    { title: "Learning", keys: ["algorithm", "rate", "radius"] },
  ],
  units: { event: "sample", round: "epoch" },
  explain,
  progress,
};
