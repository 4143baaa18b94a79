import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Chart, type Series } from "../draw/Chart.tsx";
import { number } from "../draw/format.ts";
import { toJson } from "../shell/links/fields.ts";
import type { Session } from "../shell/run/session.ts";
import type { PageRecipe, Spec } from "../worker/protocol.ts";

interface Runs {
  a: Session;
  b: Session;
}

function inWords(value: unknown, spec: Spec | undefined): string {
  if (typeof value === "number") return number(value, 4);
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "string")
    return spec?.choices.find(({ key }) => key === value)?.label ?? value;
  return value === undefined ? "–" : "its own";
}

/** The settings in which two runs differ. */
export function Differences({ a, b }: Runs): JSX.Element {
  const first = useComputed(() => a.runner.shown.value?.recipe).value as PageRecipe;
  const second = useComputed(() => b.runner.shown.value?.recipe).value as PageRecipe;
  const network = a.runner.description.value?.networks[first.network];
  const specs = [
    ...(network?.params ?? []),
    ...(network?.generators[first.data.generator ?? ""] ?? []),
  ];
  const [left, right] = [first, second].map(
    ({ seed, data, params, edits }): Record<string, unknown> => ({
      Seed: seed,
      ...data,
      ...params,
      Edits: edits?.length ? edits : undefined,
    }),
  );
  const keys = Object.keys({ ...left, ...right }).filter(
    (key) => toJson(left[key]) !== toJson(right[key]),
  );
  if (keys.length === 0)
    return <p class="hint">The runs are the same. Change a setting to see what it does.</p>;
  return (
    <table class="numbers differences" aria-label="Settings that differ">
      <thead>
        <tr>
          <th scope="col">Differs</th>
          <th scope="col">A</th>
          <th scope="col">B</th>
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => {
          const spec = specs.find((candidate) => candidate.key === key);
          return (
            <tr key={key}>
              <th scope="row">{spec?.label ?? key}</th>
              <td>
                <mark>{inWords(left[key], spec)}</mark>
              </td>
              <td>
                <mark>{inWords(right[key], spec)}</mark>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

const curveNames: Record<string, string> = {
  training: "training error",
  heldOut: "held-out error",
  placement: "cost of the centers",
};

/** "quantizationError" as "quantization error". */
function spaced(key: string): string {
  if (key in curveNames) return curveNames[key];
  return key.replace(/(?<=[a-z])[A-Z\d]/g, (letter) => ` ${letter.toLowerCase()}`);
}

/** One curve of both runs on the same axes. */
export function BothTraces({ a, b }: Runs): JSX.Element | null {
  const curves = Object.entries(a.runner.traces.value?.curves ?? {});
  const keys = curves.filter(([, values]) => values.some(Number.isFinite)).map(([key]) => key);
  const [chosen, choose] = useState("");
  const key = keys.includes(chosen) ? chosen : keys[0];
  if (!key) return null;
  const series = ({ runner }: Session, label: string, style: Series["style"]): Series => {
    const traces = runner.traces.value;
    return { label, style, paint: "ink", x: traces?.steps ?? [], y: traces?.curves[key] ?? [] };
  };
  return (
    <div class="group">
      <select
        aria-label="Curve to compare"
        value={key}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {keys.map((option) => (
          <option key={option} value={option}>
            {spaced(option)}
          </option>
        ))}
      </select>
      <Chart
        name={`The ${spaced(key)} of both runs`}
        series={[series(a, "A", "line"), series(b, "B", "dashed")]}
        x={{ label: "step", whole: true }}
        y={{}}
        height={120}
      />
    </div>
  );
}
