import type { Flow } from "../../../../wasm/library/generated/networks/rbf.ts";
import { times } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import {
  type Blank,
  type Engine,
  type Exercise,
  numberedBlanks,
  rootTaken,
  type Step,
} from "../../../practice/exercise.ts";
import {
  equals,
  numbered,
  operand,
  products,
  short,
  squares,
  sum,
  tuple,
} from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import { viewsOf } from "../../../worker/protocol.ts";
import {
  activationBlanks,
  activationLine,
  centerLines,
  flowOf,
  gaussian,
  type Result,
  randomPoints,
  recipeOf,
  spotsOf,
  squaredDistances,
  widths,
} from "./network.ts";

const units = 3;

function distancesOf(flow: Required<Flow>, centers: number[][], moment: number): Step {
  const values = squaredDistances(flow);
  const name = "Squared distance to center";
  const blanks = numberedBlanks(name, values, [(_, j) => flow.distances[j], rootTaken]);
  return {
    title: "Distances",
    task: say`Find the squared distance from the input to each center.`,
    lines: [{ label: "d^2", headings: numbered(units, "v"), blanks }],
    hint: say`Square the difference in each coordinate, and add: ${{ tex: tex`d^2 = \|x - v\|^2` }}.`,
    working: values.map(
      (value, j) => `d_${j + 1}^2 = ${squares(flow.input, centers[j])} ${equals(value)}`,
    ),
    moment,
  };
}

function outputOf(
  flow: Required<Flow>,
  activations: Blank[],
  weights: number[],
  moment: number,
): Step {
  const [[y], [bias]] = [flow.outputs, flow.bias];
  const terms = Array.from(flow.terms.values, (value, j) => ({
    name: `Term of unit ${j + 1}`,
    value,
    carries: [{ from: activations[j], gain: Math.abs(weights[j]) }],
  }));
  const output = {
    name: "Output",
    value: y,
    carries: terms.map((from) => ({ from, gain: 1 })),
    slips: [
      { value: y - bias, why: "The bias was left out." },
      { value: y - 2 * bias, why: "The bias was subtracted. Add it." },
    ],
  };
  return {
    title: "Output",
    task: say`Weight each activation, and find the network's output.`,
    lines: [
      { label: tex`w \varphi`, headings: numbered(units, "v"), blanks: terms },
      { label: "y", blanks: [output] },
    ],
    hint: say`The output unit is linear: ${{ tex: tex`y = \sum_j w_j \varphi_j + b` }}.`,
    working: [
      `y = ${products(weights, flow.activations)} + ${as("bias", operand(bias))}`,
      `${as("output", "y")} = ${sum([...flow.terms.values, bias])} ${equals(y)}`,
    ],
    moment,
  };
}

export async function generateForward(
  random: SeededRandom,
  engine: Engine,
): Promise<Exercise | null> {
  const points = randomPoints(random, units + 1, 3);
  const [input, ...centers] = points;
  const width = random.pick(widths);
  const weights = times(units, () => random.pick([-3, -2, -1, 2, 3, 4]));
  const bias = random.pick([-2, -1, -0.5, 0.5, 1, 2]);
  const params = { centerMethod: "fixed", initialCenters: centers, width, bias: true };

  // A recipe cannot state weights, only data. So the targets are made such that the solve gives these.
  const blank = recipeOf(points, [0, 0, 0, 1], params);
  const probed = await engine({
    recipe: blank,
    views: points.map((input) => ({ name: "flow", input })),
  });
  const flows = viewsOf("rbf", "flow", probed) as Required<Flow>[];
  const distances = squaredDistances(flows[0]).map(Math.round);
  if (Math.min(...flows[0].activations) < 0.05 || new Set(distances).size < units) return null;
  const targets = flows.map(({ activations }) =>
    activations.reduce((t, phi, j) => t + phi * weights[j], bias),
  );
  const recipe = recipeOf(points, targets, params);
  const { history, frame } = (await engine({ recipe, history: Infinity })) as Result;
  if (frame.rank !== units + 1) return null;

  const flow = await flowOf(engine, recipe, input);
  const [hidden, output] = ["hidden", "output"].map((kind) =>
    history.findIndex(({ event }) => event.kind === kind),
  );
  const activations = await activationBlanks(engine, flow, width, "Activation of unit");
  return {
    recipe,
    task: say`A network has three Gaussian units, ${{ tex: gaussian }}, and one output. Find its answer to the input ${{ tex: as("input", "x") }}.`,
    given: [
      ...centerLines(centers),
      `${as("input", "x")} = ${tuple(input)}`,
      tex`\sigma = ${short(width)}`,
      `${as("unit", "w")} = ${tuple(weights)}`,
      `${as("bias", "b")} = ${short(bias)}`,
    ],
    diagram: {
      description: "The input and the three centers.",
      spots: [...spotsOf([input], "x", "input"), ...spotsOf(centers, "v", "unit")],
    },
    steps: [
      distancesOf(flow, centers, hidden),
      {
        title: "Activations",
        task: say`Find each hidden unit's activation.`,
        lines: [{ label: tex`\varphi`, headings: numbered(units, "v"), blanks: activations }],
        hint: say`Put each squared distance into ${{ tex: gaussian }}. The nearest center gives the most.`,
        working: times(units, (j) => activationLine(tex`\varphi_${j + 1}`, flow, j, width)),
        moment: hidden,
      },
      outputOf(flow, activations, weights, output),
    ],
    signed: true,
    rounded: true,
  };
}
