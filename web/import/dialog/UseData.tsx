import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { LabEntry } from "../../shell/lab.ts";
import { runJob } from "../../shell/run/sets.ts";
import { Action } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { type Arrival, show, useHost } from "./context.ts";

/** One lab's use of the data in the dialog. */
export interface Way {
  entry: LabEntry;
  name: string;
  prepare(): Promise<Arrival>;
}

async function accepting(ways: Way[], signal: AbortSignal): Promise<Way[]> {
  const trials = ways.map(async ({ entry, prepare }) => {
    const [{ lab }, { recipe }] = await Promise.all([entry.load(), prepare()]);
    await runJob(lab, { recipe, target: 0 }, signal);
  });
  const outcomes = await Promise.allSettled(trials);
  return ways.filter((_, i) => outcomes[i].status === "fulfilled");
}

interface UseDataProps {
  way: Way;
  /** The same use in the other labs. */
  others: Way[];
  disabled?: boolean;
  children: ComponentChildren;
}

/** The button that puts data on the stage. After a refusal it offers the labs that do take the data. */
export function UseData({ way, others, disabled, children }: UseDataProps): JSX.Element {
  const host = useHost();
  const [refused, setRefused] = useState(false);
  const { value: offered = [] } = useAwaited(
    (signal) => accepting(refused ? others : [], signal),
    [refused],
  );
  const take = async ({ entry, prepare }: Way): Promise<void> => show(host, entry, await prepare());
  const attempt = (): Promise<void> =>
    take(way).catch((error) => {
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
