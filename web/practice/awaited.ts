import { type Awaiting, useAwaited as useLatest } from "../ui/awaited.ts";

/** The result of `work` for the present `inputs`. It is empty while the work goes on. */
export function useAwaited<T>(
  work: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Partial<Awaiting<T>> {
  const outcome = useLatest(work, inputs);
  return outcome.pending ? {} : outcome;
}
