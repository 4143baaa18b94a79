import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { LabEntry } from "../../shell/lab.ts";
import { runJob } from "../../shell/run/sets.ts";
import { Action } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { type ImportedRun, show, useImport } from "./context.ts";

/** One lab's use of the data in the dialog. */
export interface Destination {
  entry: LabEntry;
  name: string;
  prepare(): Promise<ImportedRun>;
}

async function accepting(destinations: Destination[], signal: AbortSignal): Promise<Destination[]> {
  const trials = destinations.map(async ({ entry, prepare }) => {
    const [{ lab }, { recipe }] = await Promise.all([entry.load(), prepare()]);
    await runJob(lab, { recipe, target: 0 }, signal);
  });
  const outcomes = await Promise.allSettled(trials);
  return destinations.filter((_, i) => outcomes[i].status === "fulfilled");
}

interface UseDataProps {
  destination: Destination;
  /** The same use in the other labs. */
  others: Destination[];
  disabled?: boolean;
  children: ComponentChildren;
}

/** The button that puts data on the stage. After a refusal it offers the labs that do take the data. */
export function UseData({ destination, others, disabled, children }: UseDataProps): JSX.Element {
  const context = useImport();
  const [refused, setRefused] = useState(false);
  const { value: offered = [] } = useAwaited(
    (signal) => accepting(refused ? others : [], signal),
    [refused],
  );
  const take = async ({ entry, prepare }: Destination): Promise<void> =>
    show(context, entry, await prepare());
  const attempt = (): Promise<void> =>
    take(destination).catch((error) => {
      setRefused(true);
      throw error;
    });
  return (
    <>
      <Action primary={offered.length === 0} disabled={disabled} run={attempt}>
        {children}
      </Action>
      {offered.map((other) => (
        <Action key={other} primary disabled={disabled} run={() => take(other)}>
          {other.name} in the {other.entry.name}
        </Action>
      ))}
    </>
  );
}
