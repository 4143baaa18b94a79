import type { Lab, Moment } from "../shell/lab.ts";
import { runJob } from "../shell/run/sets.ts";
import type { Peek, Prediction, QuestionKind } from "./types.ts";

/** Asks the engine what follows a moment. Null if that is nothing that `kind` can ask about. */
export function predictionAt(
  kind: QuestionKind,
  lab: Lab,
  now: Moment,
): Promise<Prediction | null> {
  const peek = ((job) => runJob(lab, { recipe: now.recipe, target: now.step + 1, ...job })) as Peek;
  return kind.generate(peek, now);
}
