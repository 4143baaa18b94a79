import type { Lab, Moment } from "../shell/lab.ts";
import { runJob } from "../shell/run/sets.ts";
import type { Peek, Prediction, QuestionKind } from "./types.ts";

/** Asks the engine what follows a moment. Null if that is nothing that `kind` can ask about. */
export async function pose(
  kind: QuestionKind,
  lab: Lab,
  moment: Moment,
): Promise<Prediction | null> {
  const { recipe, step } = moment;
  const peek = ((job) => runJob(lab, { recipe, target: step + 1, ...job })) as Peek;
  return kind.pose(peek, moment);
}
