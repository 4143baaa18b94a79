import type { Explanation, Shown } from "../../../shell/lab.ts";
import { explain } from "./explain.ts";

/** Copies of the four-vector example circulate with slips in them. These are by step. */
const slips = [
  "Some copies call W 3 × 4 and print it 4 × 3. Here, as in the print, each unit is a column.",
  "Some copies end D(1) with (1 − 0.1)². The input ends in 0, and only (0 − 0.1)² gives 1.39.",
  undefined,
  "Some copies give 0.68 for D(1), but 0.3136 + 0.2401 + 0.4225 + 0.0049 = 0.9811. They also end unit 2 with 0.07; it did not move, and keeps 0.37.",
  "Some copies have 0.259 in D(1). The weight is 0.049, and only that gives 2.003.",
];

/** "This step" with the slip that it concerns, while the run is still the printed one. */
export function explainWithSlips(shown: Shown): Explanation {
  const { step, edits } = shown.frame;
  const printed = {
    algorithm: "online",
    order: "sequential",
    scaling: "none",
    rateSchedule: "geometric",
    rate: 0.3,
    radius: 0,
  };
  const asPrinted = Object.entries(printed).every(
    ([key, value]) => shown.recipe.params[key] === value,
  );
  const slip = asPrinted && edits === 0 && shown.title === undefined && slips[step];
  const explanation = explain(shown);
  return slip ? { ...explanation, note: [slip, " ", ...(explanation.note ?? [])] } : explanation;
}
