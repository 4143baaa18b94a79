import { times } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import {
  type Engine,
  type Exercise,
  numberedBlanks,
  type Step,
} from "../../../practice/exercise.ts";
import {
  bracketed,
  equals,
  numbered,
  operand,
  products,
  short,
  sum,
  tuple,
} from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import { diagramOf, type Result, randomState, recipeOf, sumsAt, type Update } from "./network.ts";

const neurons = 4;

interface Given {
  weights: number[][];
  thresholds: number[];
  probe: number[];
}

function weightedSums({ weights, thresholds, probe }: Given, sums: number[]): Step {
  const why = "The threshold was taken off. It has a term of its own in the next step.";
  const blanks = numberedBlanks("Weighted sum of neuron", sums, [(s, i) => s - thresholds[i], why]);
  return {
    title: "Weighted sums",
    task: say`Find what each neuron receives from the others, ${{ tex: tex`s_i = \sum_j w_{ij} o_j` }}.`,
    lines: [{ label: "s", headings: numbered(neurons), blanks }],
    hint: say`Multiply row ${{ tex: "i" }} of ${{ tex: "W" }} by the state, entry by entry, and add.`,
    working: sums.map((value, i) => `s_${i + 1} = ${products(weights[i], probe)} ${equals(value)}`),
    moment: 0,
  };
}

function energyOf({ thresholds, probe }: Given, sums: number[], frame: Result["frame"]): Step {
  const { energy, weightEnergy = NaN, thresholdEnergy = NaN } = frame;
  const sign =
    "The sign of E is wrong. The weights' term starts with a minus, so that agreement lowers the energy.";
  const half = "The ½ is missing. The double sum counts each pair of neurons twice.";
  const plus = "The thresholds' term has the wrong sign. It is + Σ θ o.";
  const ofWeights = {
    name: "Energy of the weights",
    value: weightEnergy,
    slips: [
      { value: -weightEnergy, why: sign },
      { value: 2 * weightEnergy, why: half },
      { value: -2 * weightEnergy, why: "The factor −½ is missing." },
    ],
  };
  const ofThresholds = {
    name: "Energy of the thresholds",
    value: thresholdEnergy,
    slips: [{ value: -thresholdEnergy, why: plus }],
  };
  const whole = {
    name: "Energy",
    value: energy,
    slips: [
      { value: -energy, why: sign },
      { value: thresholdEnergy - weightEnergy, why: sign },
      { value: energy + weightEnergy, why: half },
      { value: weightEnergy - thresholdEnergy, why: plus },
      { value: weightEnergy, why: "The thresholds' term was left out." },
    ],
  };
  return {
    title: "Energy",
    task: say`Find the weights' term ${{ tex: tex`E_w = -\tfrac12 \sum_i \sum_j w_{ij} o_i o_j` }}, the thresholds' term ${{ tex: tex`E_\theta = \sum_i \theta_i o_i` }}, and the energy ${{ tex: tex`E = E_w + E_\theta` }}.`,
    lines: [
      {
        label: "",
        headings: ["E_w", tex`E_\theta`, "E"],
        blanks: [ofWeights, ofThresholds, whole],
      },
    ],
    hint: say`The inner sums are those of step 1, so ${{ tex: tex`E_w = -\tfrac12 \sum_i o_i s_i` }}.`,
    working: [
      tex`E_w = -\tfrac12 \sum_i o_i s_i = -\tfrac12 [${products(probe, sums)}] ${equals(weightEnergy)}`,
      tex`E_\theta = ${products(thresholds, probe)} ${equals(thresholdEnergy)}`,
      `E = ${sum([weightEnergy, thresholdEnergy])} ${equals(energy)}`,
    ],
    moment: 0,
  };
}

function flipOf(update: Update, energy: number): Step {
  const { input, threshold, field, before, after, outputChange, energyBefore, energyChange } =
    update;
  const k = update.neuron + 1;
  const rises = "The sign is wrong. An update never raises the energy.";
  const fieldBlank = {
    name: "Field",
    value: field,
    slips: [
      { value: input, why: "The threshold was left out." },
      { value: input + threshold, why: "The threshold was added. Subtract it." },
    ],
  };
  const step = {
    name: "Change of the output",
    value: outputChange,
    slips: [
      {
        value: after,
        why: "This is the new output. The change is the new output minus the old one.",
      },
    ],
  };
  const change = {
    name: "Change of the energy",
    value: energyChange,
    slips: [
      { value: -energyChange, why: rises },
      {
        value: energyChange / 2,
        why: "This is half the change. ΔE has no ½, and a flip changes the output by 2.",
      },
    ],
  };
  const next = {
    name: "New energy",
    value: energy,
    slips: [{ value: energyBefore - energyChange, why: rises }],
  };
  return {
    title: "One update",
    task: say`Update neuron ${k}. Find its field ${{ tex: tex`h_${k} = s_${k} - \theta_${k}` }}, how its output and the energy change, and the new energy.`,
    lines: [
      {
        label: "",
        headings: [`h_${k}`, tex`\Delta o_${k}`, tex`\Delta E`, tex`\text{new } E`],
        blanks: [fieldBlank, step, change, next],
      },
    ],
    hint: say`The output takes the sign of ${{ tex: tex`h_i = s_i - \theta_i` }}, and ${{ tex: tex`\Delta E = -\Delta o_i \, h_i` }}.`,
    working: [
      `${as("focus", `h_${k}`)} = ${short(input)} - ${operand(threshold)} ${equals(field)}`,
      tex`\Delta o_${k} = ${short(after)} - ${operand(before)} ${equals(outputChange)}`,
      tex`\Delta E = -${products([outputChange], [field])} ${equals(energyChange)}`,
      tex`E + \Delta E = ${sum([energyBefore, energyChange])} ${equals(energy)}`,
    ],
    moment: 1,
  };
}

export async function generateEnergy(
  random: SeededRandom,
  engine: Engine,
): Promise<Exercise | null> {
  const lower = times(neurons, (i) => times(i, () => random.pick([-3, -2, -1, 1, 2, 3])));
  const weights = times(neurons, (i) => times(neurons, (j) => lower[i][j] ?? lower[j][i] ?? 0));
  const thresholds = times(neurons, () => random.integer(-2, 2));
  const probe = randomState(random, neurons);
  const order = [random.integer(0, neurons - 1)];
  const recipe = recipeOf(
    { weights, probe },
    { rule: "given", thresholds, update: "given", order },
  );
  const { history, frame } = (await engine({ recipe, target: 1, history: 1 })) as Result;
  const [start, update] = [history[0], frame.event as Update];
  // A zero would hide a wrong sign or a missing term.
  const { energy, weightEnergy, thresholdEnergy } = start;
  if ([energy, weightEnergy, thresholdEnergy, update.outputChange, update.threshold].includes(0))
    return null;

  const given = { weights, thresholds, probe };
  const sums = await sumsAt(engine, weights, probe);
  return {
    recipe,
    task: say`Each neuron puts out +1 when its weighted sum is above its threshold ${{ tex: as("bias", tex`\theta`) }}, and −1 below it. Find the energy of the state ${{ tex: as("input", "o") }}, and how one update changes it.`,
    given: [
      `${as("unit", "W")} = ${bracketed(weights)}`,
      `${as("input", "o")} = ${tuple(probe)}`,
      `${as("bias", tex`\theta`)} = ${tuple(thresholds)}`,
    ],
    diagram: diagramOf(neurons, weights),
    steps: [weightedSums(given, sums), energyOf(given, sums, start), flipOf(update, frame.energy)],
    signed: true,
    rounded: false,
  };
}
