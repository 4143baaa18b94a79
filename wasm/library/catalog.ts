import type { Hopfield } from "./networks/hopfield.ts";
import type { HopfieldTsp } from "./networks/hopfield-tsp.ts";
import type { Mlp, Rbf } from "./networks/rbf.ts";
import type { Som } from "./networks/som.ts";

/** The types of each network's data, frame, model and predictions. */
export interface Networks {
  rbf: Rbf;
  "rbf-mlp": Mlp;
  som: Som;
  hopfield: Hopfield;
  "hopfield-tsp": HopfieldTsp;
}
