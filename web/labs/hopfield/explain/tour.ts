import { named, type Sentence, say } from "../../../draw/Formula.tsx";
import { as, factor, num, tex } from "../../../draw/tex.ts";
import type { Explanation, Shown } from "../../../shell/lab.ts";
import { counted, number } from "../../../ui/format.ts";
import type { TourFrame } from "../run.ts";

export function cityName({ data, frame }: Shown<TourFrame>, city: number): string {
  const given = (data.names as (string | null)[] | undefined)?.[city];
  return given || (frame.perCity.length <= 26 ? String.fromCharCode(65 + city) : String(city + 1));
}

function ending({ frame, data }: Shown<TourFrame>): Sentence | undefined {
  const { status, tour, length, perCity, perPosition } = frame;
  const unit = data.metric === "globe" ? " km" : "";
  if (status === "running") return undefined;
  if (tour) return say`${named("output", "A valid tour")}, of length ${number(length, 4)}${unit}.`;
  const faulty = (counts: Float64Array): number => counts.filter((count) => count !== 1).length;
  const faults = [
    faulty(perCity) > 0 && `${counted(faulty(perCity), "city", "cities")} not visited exactly once`,
    faulty(perPosition) > 0 && `${counted(faulty(perPosition), "position")} empty or shared`,
  ];
  return say`${named("error", "No tour")}: ${faults.filter(Boolean).join(", and ")}. Nothing is repaired.`;
}

export function explainTour(shown: Shown<TourFrame>): Explanation {
  const { frame, recipe } = shown;
  const annealed = recipe.params.method === "annealed";
  const legs = as("output", tex`D\,\text{legs}`);
  const [v, u] = [as("focus", "V"), as("focus", "u")];
  const formula = annealed
    ? tex`\Delta ${v} / \eta = ${as("unit", tex`2(1 - \text{row})`)} + ${as("unit", tex`2(1 - \text{column})`)} - ${legs} + gV + ${as("bias", "0.3")}`
    : tex`\Delta ${u} / dt = -${as("unit", tex`A\,\text{row}`)} - ${as("unit", tex`B\,\text{column}`)} - ${legs} - u - ${as("bias", tex`C(\Sigma V - N')`)}`;
  if (!frame.event) {
    const n = frame.perCity.length;
    return {
      sentence: say`Each of ${number(n * n)} neurons stands for one city at one position. ${named("unit", "Rows and columns")} allow one winner each, and ${named("output", "long legs")} cost energy.`,
      formula,
    };
  }
  const { city, position, before, after, output, rate, row, column, distance, own, bias } =
    frame.event;
  const terms = [
    as("unit", num(row, 2)),
    as("unit", factor(column, 2)),
    as("output", factor(distance, 2)),
    factor(own, 2),
    as("bias", factor(bias, 2)),
  ];
  const how =
    frame.phase === "shaking"
      ? " They are caught in a tie, so a little noise shakes them first."
      : ` Raising g (now ${number(frame.coupling, 2)}) makes them decide.`;
  const neuron = named("focus", `${cityName(shown, city)} at position ${position + 1}`);
  return {
    sentence: say`Every output moves a little, ${neuron} most.${annealed ? how : ""}`,
    formula,
    numbers: `= ${terms.join(" + ")}`,
    result: annealed
      ? tex`${v} \gets ${num(before)} + ${factor(after - before, 2)}, \; \eta = ${num(rate, 2)}`
      : tex`${u} \gets ${num(before)} + ${factor(after - before, 2)}, \; V = ${num(output, 2)}`,
    note: ending(shown),
  };
}

export function tourProgress({ frame }: Shown<TourFrame>): Sentence {
  return say`Step ${named(undefined, number(frame.step))}`;
}
