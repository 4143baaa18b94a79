import type { Listing, Shown } from "../../../shell/lab.ts";
import { paramsOf } from "../run.ts";

export function code({ recipe }: Shown): Listing[] {
  const { algorithm, neighborhood } = paramsOf(recipe);
  const rule: Listing[] =
    algorithm === "batch"
      ? ["som/textbook.hpp#learn_batch", "som/textbook.hpp#move_to_weighted_means"]
      : ["som/textbook.hpp#learn"];
  return [...rule, "som/textbook.hpp#winner", `som/textbook.hpp#${neighborhood}`];
}
