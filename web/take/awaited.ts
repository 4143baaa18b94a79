import { useEffect, useMemo, useState } from "preact/hooks";

export interface Awaiting<T> {
  value?: T;
  error?: Error;
  /** While this is true, `value` and `error` are those of the work before. */
  pending: boolean;
}

/** The outcome of `work`, which runs again when one of `inputs` changes. The latest run wins. */
export function useAwaited<T>(
  work: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Awaiting<T> {
  const controller = useMemo(() => new AbortController(), inputs);
  const [outcome, setOutcome] = useState<{ of?: AbortController; value?: T; error?: Error }>({});
  useEffect(() => {
    const { signal } = controller;
    work(signal).then(
      (value) => signal.aborted || setOutcome({ of: controller, value }),
      (error: Error) => signal.aborted || setOutcome({ of: controller, error }),
    );
    return () => controller.abort();
  }, [controller]);
  return { value: outcome.value, error: outcome.error, pending: outcome.of !== controller };
}
