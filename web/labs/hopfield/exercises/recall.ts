import { indices, rowsOf } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import {
  type Engine,
  type Exercise,
  numberedBlanks,
  type Step,
} from "../../../practice/exercise.ts";
import { bracketed, equals, numbered, products, short, tuple } from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import type { Grid } from "../../../worker/protocol.ts";
import {
  diagramOf,
  outputChoices,
  type Result,
  randomPatterns,
  randomState,
  recipeOf,
  sumsAt,
  type Update,
} from "./network.ts";

const neurons = 5;
const count = 3;
const oldOutputs = "The old outputs were used. Each neuron sees the changes made before its turn.";

function stepOf(update: Update, moment: number, weights: number[][], oldFields: number[]): Step {
  const { neuron, field, after, inputs } = update;
  const k = neuron + 1;
  const why = "The output takes the sign of the field, whatever it was before.";
  return {
    title: `Neuron ${k}`,
    task: say`Find its field and its new output.`,
    lines: [
      {
        label: `h_${k}`,
        blanks: [
          {
            name: `Field of neuron ${k}`,
            value: field,
            slips: [{ value: oldFields[neuron], why: oldOutputs }],
          },
        ],
      },
      {
        label: `o_${k}`,
        choices: outputChoices,
        blanks: [{ name: `Output of neuron ${k}`, value: after, slips: [{ value: -after, why }] }],
      },
    ],
    hint: say`Multiply row ${k} of ${{ tex: "W" }} by the latest outputs: ${{ tex: tex`h_${k} = \sum_j w_{${k}j} o_j` }}. The output takes its sign.`,
    working: [
      `o = ${tuple(inputs)}`,
      `${as("focus", `h_${k}`)} = ${products(weights[neuron], inputs)} ${equals(field)}`,
      tex`o_${k} = \operatorname{sgn}(${short(field)}) ${equals(after)}`,
    ],
    moment,
  };
}

function restOf(
  state: number[],
  fields: number[],
  oldFields: number[],
  weights: number[][],
  moment: number,
): Step {
  const unordered =
    "This differs from the neuron's update. List the outputs by neuron, not in the order of the updates.";
  const outputs = numberedBlanks("Final output of neuron", state, [(o) => -o, unordered]);
  const blanks = numberedBlanks("Final field of neuron", fields, [
    (_, i) => oldFields[i],
    oldOutputs,
  ]);
  return {
    title: "At rest",
    task: say`Write down the state after the sweep. Show that it is stable, by finding each neuron's field again.`,
    lines: [
      { label: "o", headings: numbered(neurons), blanks: outputs },
      { label: "h", blanks },
    ],
    hint: say`Use the state after the sweep for all five fields. Each must have the sign of its neuron's output.`,
    working: [
      `${as("output", "o")} = ${tuple(state)}`,
      ...fields.map((field, i) => `h_${i + 1} = ${products(weights[i], state)} ${equals(field)}`),
    ],
    moment,
  };
}

export async function generateRecall(
  random: SeededRandom,
  engine: Engine,
): Promise<Exercise | null> {
  const patterns = randomPatterns(random, count, neurons);
  const probe = randomState(random, neurons);
  const order = random.sample(indices(neurons), neurons);
  const recipe = recipeOf(
    { patterns, probe },
    { rule: "hebb", normalize: false, update: "given", order },
  );
  const { history, frame } = (await engine({ recipe, history: Infinity })) as Result;
  const frames = [...history, frame].filter(({ event }) => event.kind === "neuron");
  const updates = frames.map(({ event }) => event as Update);
  // One sweep changes the state, and a second finds nothing to change.
  if (updates.length !== 2 * neurons || updates.some(({ field }) => field === 0)) return null;
  if (frame.verdict?.kind !== "pattern") return null;
  const sweep = updates.slice(0, neurons);
  // An early flip makes the later neurons depend on it.
  if (sweep.slice(0, 3).every(({ outputChange }) => outputChange === 0)) return null;

  const weights = rowsOf(frame.weights as Grid);
  const state = Array.from(frame.state.values);
  const [oldFields, fields] = [
    await sumsAt(engine, weights, probe),
    await sumsAt(engine, weights, state),
  ];
  return {
    recipe,
    task: say`These weights store three patterns. Recall one of them from the probe ${{ tex: as("input", "o") }}, updating one neuron at a time in the order ${order.map((i) => i + 1).join(", ")}. The thresholds are 0.`,
    given: [`${as("unit", "W")} = ${bracketed(weights)}`, `${as("input", "o")} = ${tuple(probe)}`],
    diagram: diagramOf(neurons, weights),
    steps: [
      ...sweep.map((update, k) => stepOf(update, frames[k].step, weights, oldFields)),
      restOf(state, fields, oldFields, weights, frame.step),
    ],
    signed: true,
    rounded: false,
  };
}
