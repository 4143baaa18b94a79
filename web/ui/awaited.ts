import { useEffect, useMemo, useState } from "preact/hooks";
import { asTask } from "./tasks.ts";

export interface Awaiting<T> {
  value?: T;
  error?: Error;
  pending: boolean;
}

/** A controller that is aborted when one of `inputs` changes, or the component goes. */
export function useController(inputs: unknown[]): AbortController {
  const controller = useMemo(() => new AbortController(), inputs);
  useEffect(() => () => controller.abort(), [controller]);
  return controller;
}

/**
 * The outcome of `work`, which runs again when one of `inputs` changes. The latest run wins. While
 * it is pending, the outcome is that of the work before, unless `clears` is set.
 */
export function useAwaited<T>(
  work: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  { clears = false } = {},
): Awaiting<T> {
  const controller = useController(inputs);
  const [outcome, setOutcome] = useState<{ of?: AbortController; value?: T; error?: Error }>({});
  useEffect(() => {
    const { signal } = controller;
    asTask("Reading", controller, work).then(
      (value) => signal.aborted || setOutcome({ of: controller, value }),
      (error: Error) => signal.aborted || setOutcome({ of: controller, error }),
    );
  }, [controller]);
  const pending = outcome.of !== controller;
  return pending && clears ? { pending } : { value: outcome.value, error: outcome.error, pending };
}
