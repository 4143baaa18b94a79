import type { Flow } from "../../../../wasm/library/generated/networks/rbf.ts";
import { times } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import type { Blank, Engine, Exercise, Step } from "../../../practice/exercise.ts";
import {
  bracketed,
  equals,
  numbered,
  operand,
  products,
  short,
  tuple,
} from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import type { Grid } from "../../../worker/protocol.ts";
import { viewsOf } from "../../../worker/protocol.ts";
import {
  activationBlanks,
  activationLine,
  gaussian,
  type Result,
  randomPoints,
  recipeOf,
  spotsOf,
  widths,
} from "./network.ts";

function matrixOf(design: Blank[][], flow: Required<Flow>, width: number, moment: number): Step {
  return {
    title: "The matrix",
    task: say`Fill in ${{ tex: tex`\Phi` }}: a row for each point, a column for each unit.`,
    lines: design.map((blanks, i) => ({
      label: `x_${i + 1}`,
      headings: i === 0 ? numbered(2, tex`\varphi`) : undefined,
      blanks,
    })),
    hint: say`A point is at distance 0 from its own center. The other two entries are equal.`,
    working: [
      activationLine(tex`\varphi_{12} = \varphi_{21}`, flow, 1, width),
      tex`\Phi \approx ${bracketed(design.map((row) => row.map(({ value }) => value)))}`,
    ],
    moment,
  };
}

/** The solve magnifies every rounding by up to 1 / (1 - overlap), which is the norm of the inverse. */
function weightBlanks(weights: number[], targets: number[], design: Blank[][]): Blank[] {
  const magnified = Math.max(...weights.map(Math.abs)) / (1 - design[0][1].value);
  return weights.map((value, j) => ({
    name: `Weight ${j + 1}`,
    value,
    roundedTerms: Math.abs(targets[0]) + Math.abs(targets[1]) + 2 * Math.abs(value),
    carries: [design[0][1], design[1][0]].map((from) => ({ from, gain: 0.55 * magnified })),
    slips: [
      {
        value: targets[j],
        why: "This is the target. The other unit responds at this point too, so solve both equations together.",
      },
      { value: weights[1 - j], why: "The two weights were swapped." },
    ],
  }));
}

function weightsOf(blanks: Blank[], targets: number[], overlap: number, moment: number): Step {
  const g = short(overlap);
  return {
    title: "The weights",
    task: say`Solve ${{ tex: tex`\Phi w = t` }}.`,
    lines: [{ label: "w", headings: numbered(2), blanks }],
    hint: say`With ${{ tex: "g" }} off the diagonal, ${{ tex: "w_1 + g w_2 = t_1" }} and ${{ tex: "g w_1 + w_2 = t_2" }}. Take ${{ tex: "g" }} times the second from the first.`,
    working: [
      tex`w_1 + ${g}\, w_2 = ${short(targets[0])}`,
      tex`${g}\, w_1 + w_2 = ${short(targets[1])}`,
      ...blanks.map(
        ({ value }, j) =>
          tex`${as("unit", `w_${j + 1}`)} = \dfrac{${short(targets[j])} - ${g} \cdot ${operand(targets[1 - j])}}{1 - ${g}^2} ${equals(value)}`,
      ),
    ],
    moment,
  };
}

type InLab = Pick<Step, "recipe" | "moment">;

/** A run presents only its own rows. So the input joins them, with its answer as the target, which keeps the weights. */
async function presenting(
  engine: Engine,
  { input, outputs }: Required<Flow>,
  points: number[][],
  targets: number[],
  width: number,
): Promise<InLab> {
  const params = { centerMethod: "fixed", initialCenters: points, width, bias: false };
  const recipe = recipeOf([[...input], ...points], [outputs[0], ...targets], params);
  const { history } = (await engine({ recipe, history: Infinity })) as Result;
  return { recipe, moment: history.findIndex(({ event }) => event.kind === "output") };
}

function answerOf(
  flow: Required<Flow>,
  activations: Blank[],
  weights: Blank[],
  width: number,
  shown: InLab,
): Step {
  const values = weights.map(({ value }) => value);
  const carries = weights.flatMap((weight, j) => [
    { from: weight, gain: activations[j].value },
    { from: activations[j], gain: Math.abs(weight.value) },
  ]);
  return {
    title: "A new input",
    task: say`Present ${{ tex: `${as("input", "x")} = ${tuple(flow.input)}` }} to the network. Find the activations and the output.`,
    lines: [
      { label: tex`\varphi`, headings: numbered(2), blanks: activations },
      {
        label: "y",
        blanks: [{ name: "Output", value: flow.outputs[0], roundedTerms: 2, carries }],
      },
    ],
    hint: say`Measure from ${{ tex: "x" }} to each center. Then ${{ tex: tex`y = w_1 \varphi_1 + w_2 \varphi_2` }}.`,
    working: [
      ...times(2, (j) => activationLine(tex`\varphi_${j + 1}`, flow, j, width)),
      `${as("output", "y")} = ${products(values, flow.activations)} ${equals(flow.outputs[0])}`,
    ],
    ...shown,
  };
}

export async function generateSolve(
  random: SeededRandom,
  engine: Engine,
): Promise<Exercise | null> {
  const [input, ...points] = randomPoints(random, 3, 3);
  const targets = random.sample([-2, -1, 1, 2, 3], 2);
  const width = random.pick(widths);
  const recipe = recipeOf(points, targets, { centerMethod: "all", width, bias: false });
  const views = [input, ...points].map((input) => ({ name: "flow", input }));
  const { history, frame, ...result } = (await engine({
    recipe,
    views,
    history: Infinity,
  })) as Result;
  const [flow, ...rows] = viewsOf("rbf", "flow", result) as Required<Flow>[];
  // The units overlap enough to matter, and too little for rounding to spoil the solve.
  const overlap = rows[0].activations[1];
  if (overlap < 0.1 || overlap > 0.55 || Math.min(...flow.activations) < 0.1) return null;

  const design = await Promise.all(
    rows.map((row, i) => activationBlanks(engine, row, width, `Matrix row ${i + 1}, column`)),
  );
  const activations = await activationBlanks(engine, flow, width, "Activation of unit");
  const weights = weightBlanks(Array.from((frame.weights as Grid).values), targets, design);
  const solved = history.findIndex(({ event }) => event.kind === "solve");
  return {
    recipe,
    task: say`Put a Gaussian unit, ${{ tex: gaussian }}, on each of two points. Find the weights that give both targets exactly, with no bias.`,
    given: [
      ...points.map(
        (point, i) =>
          tex`${as("unit", `x_${i + 1}`)} = ${tuple(point)},\; t_${i + 1} = ${short(targets[i])}`,
      ),
      tex`\sigma = ${short(width)}`,
    ],
    diagram: {
      description: "The two points and the new input.",
      spots: [...spotsOf(points, "x", "unit"), ...spotsOf([input], "x", "input")],
    },
    steps: [
      matrixOf(design, rows[0], width, solved - 1),
      weightsOf(weights, targets, overlap, solved),
      answerOf(
        flow,
        activations,
        weights,
        width,
        await presenting(engine, flow, points, targets, width),
      ),
    ],
    signed: true,
    rounded: true,
  };
}
