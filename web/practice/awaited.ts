import { useEffect, useState } from "preact/hooks";

interface Outcome<T> {
  value?: T;
  error?: Error;
}

/** The result of `work` for the present `inputs`. It is empty while the work goes on. */
export function useAwaited<T>(
  work: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Outcome<T> {
  const [done, setDone] = useState<Outcome<T> & { inputs: unknown[] }>();
  useEffect(() => {
    const stop = new AbortController();
    const finish = (outcome: Outcome<T>): void => {
      if (!stop.signal.aborted) setDone({ ...outcome, inputs });
    };
    work(stop.signal).then(
      (value) => finish({ value }),
      (error) => finish({ error }),
    );
    return () => stop.abort();
  }, inputs);
  return done?.inputs.every((input, i) => input === inputs[i]) ? done : {};
}
