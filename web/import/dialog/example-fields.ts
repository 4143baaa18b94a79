import { TrefoilError } from "../../worker/protocol.ts";
import type { ExerciseField } from "../io.ts";

/** The outcome of an exercise, and the fields that were left out to reach it. */
export interface Fitted<T> {
  leftOut: string[];
  solved?: T;
  refusal?: Error;
}

const blamed = ({ refusal }: Fitted<unknown>): string | undefined =>
  (refusal as TrefoilError | undefined)?.field;

/**
 * Solves an exercise that was typed over the example. `leftovers` are the fields that still hold the
 * example's text. One that may be empty is left out if that ends a refusal, whichever field was blamed.
 */
export async function withoutMisfits<T>(
  leftovers: ExerciseField[],
  solve: (leftOut: string[]) => Promise<T>,
): Promise<Fitted<T>> {
  const attempt = (leftOut: string[]): Promise<Fitted<T>> =>
    solve(leftOut).then(
      (solved) => ({ leftOut, solved }),
      (refusal) => ({ leftOut, refusal }),
    );
  const improved = async (now: Fitted<T>): Promise<Fitted<T>> => {
    if (!now.refusal) return now;
    for (const { field, ifEmpty } of leftovers) {
      if (!ifEmpty || now.leftOut.includes(field)) continue;
      const next = await attempt([...now.leftOut, field]);
      if (!next.refusal || ![field, blamed(now)].includes(blamed(next))) return improved(next);
    }
    return now;
  };
  const best = await improved(await attempt([]));
  const misfit = leftovers.find(({ field }) => field === blamed(best));
  if (!misfit) return best;
  const why = "This is still the example, which does not fit the rest. Type your own.";
  return { ...best, refusal: new TrefoilError("shape", misfit.field, why) };
}
