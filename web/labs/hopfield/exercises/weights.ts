import type { WeightSum } from "../../../../wasm/library/generated/networks/hopfield.ts";
import { columnOf, rowsOf, times } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import {
  type Engine,
  type Exercise,
  numberedBlanks,
  type Slip,
  type Step,
} from "../../../practice/exercise.ts";
import { bracketed, equals, numbered, products, sum, tuple } from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import type { Grid, PageRecipe } from "../../../worker/protocol.ts";
import { viewsOf } from "../../../worker/protocol.ts";
import { diagramOf, type Result, randomPatterns, recipeOf, sumsAt } from "./network.ts";

const neurons = 4;
const count = 3;
const keptDiagonal = "The diagonal was kept. No neuron feeds itself, so its own weight is 0.";

/** Hebb's matrix, and those that the usual mistakes give. */
interface Storage {
  normalize: boolean;
  weights: number[][];
  otherDivisor: number[][];
  withoutLast: number[][];
  withDiagonal: number[][];
}

function slipsAt(storage: Storage, i: number, j: number): Slip[] {
  const divisor = storage.normalize
    ? "The sum was not divided by the number of neurons."
    : "The sum was divided by the number of neurons. This exercise uses the plain sum.";
  if (i === j)
    return [storage.withDiagonal[i][i], count].map((value) => ({ value, why: keptDiagonal }));
  return [
    { value: storage.otherDivisor[i][j], why: divisor },
    {
      value: storage.withoutLast[i][j],
      why: "A pattern was left out. Each of the three adds a term.",
    },
  ];
}

function divided(terms: string, { normalize }: Storage): string {
  return normalize ? tex`\tfrac{1}{${neurons}} (${terms})` : terms;
}

function oneWeight({ i, j, terms, bits }: WeightSum, storage: Storage): Step {
  const [a, b, value] = [i + 1, j + 1, storage.weights[i][j]];
  const [first, second] = [columnOf(bits, 0), columnOf(bits, 1)];
  const added = "The two outputs were added. Multiply them.";
  const blanks = numberedBlanks("Product in pattern", terms, [
    (_, k) => first[k] + second[k],
    added,
  ]);
  return {
    title: "One weight",
    task: say`Multiply the outputs of neurons ${a} and ${b} in each pattern, and find their weight.`,
    lines: [
      { label: `p_${a} p_${b}`, headings: times(count, (k) => `p^{(${k + 1})}`), blanks },
      {
        label: `w_{${a}${b}}`,
        blanks: [{ name: "Their weight", value, slips: slipsAt(storage, i, j) }],
      },
    ],
    hint: say`A pattern adds +1 where the two neurons agree and −1 where they differ.${storage.normalize ? " Divide the sum by the number of neurons." : ""}`,
    working: [
      `w_{${a}${b}} = ${divided(products(first, second), storage)} = ${divided(sum(terms), storage)} ${equals(value)}`,
    ],
    moment: count,
  };
}

function wholeMatrix(storage: Storage, shares: number[][][]): Step {
  return {
    title: "The matrix",
    task: say`Fill in all of ${{ tex: "W" }}.`,
    lines: storage.weights.map((row, i) => ({
      label: `w_{${i + 1}j}`,
      headings: i === 0 ? numbered(neurons) : undefined,
      blanks: row.map((value, j) => ({
        name: `Weight in row ${i + 1}, column ${j + 1}`,
        value,
        slips: slipsAt(storage, i, j),
      })),
    })),
    hint: say`${{ tex: "W" }} is symmetric and its diagonal is 0, so six sums fill it.`,
    working: [`W = ${shares.map(bracketed).join(" + ")} = ${bracketed(storage.weights)}`],
    moment: count,
  };
}

async function stability(engine: Engine, storage: Storage, pattern: number[]): Promise<Step> {
  const fields = await sumsAt(engine, storage.weights, pattern);
  const withDiagonal = await sumsAt(engine, storage.withDiagonal, pattern);
  const stable = fields.every((field, i) => Math.sign(field) === pattern[i]);
  const why = "A pattern is stable only if every field has the sign of that neuron's output.";
  const blanks = numberedBlanks("Field of neuron", fields, [
    (_, i) => withDiagonal[i],
    keptDiagonal,
  ]);
  return {
    title: "Stability",
    task: say`Set the outputs to ${{ tex: as("input", "p^{(1)}") }}. Find each neuron's field, and say whether the pattern is stable.`,
    lines: [
      { label: "h", headings: numbered(neurons), blanks },
      {
        label: tex`\text{stable}`,
        choices: [
          { value: 1, label: "Yes" },
          { value: 0, label: "No" },
        ],
        blanks: [
          { name: "Stable", value: Number(stable), slips: [{ value: Number(!stable), why }] },
        ],
      },
    ],
    hint: say`${{ tex: tex`h_i = \sum_j w_{ij} o_j` }}. A neuron keeps its output if its field has the same sign.`,
    working: [
      ...fields.map(
        (field, i) => `h_${i + 1} = ${products(storage.weights[i], pattern)} ${equals(field)}`,
      ),
      tex`\operatorname{sgn} h = ${tuple(fields.map(Math.sign))} ${stable ? "=" : tex`\neq`} p^{(1)}`,
    ],
    moment: count + 1,
  };
}

/** Three patterns on four neurons give odd sums throughout, so no field is 0. */
export async function generateWeights(random: SeededRandom, engine: Engine): Promise<Exercise> {
  const patterns = randomPatterns(random, count, neurons);
  const normalize = random.pick([false, false, true]);
  const [i, j] = random.sample([0, 1, 2, 3], 2).sort();
  const storing = (stored: number[][], normalize: boolean): PageRecipe =>
    recipeOf(
      { patterns: stored, probe: stored[0] },
      { rule: "hebb", normalize, update: "sequential" },
    );
  const matrixOf = async (stored: number[][], normalize: boolean): Promise<number[][]> =>
    rowsOf(
      ((await engine({ recipe: storing(stored, normalize) })) as Result).frame.weights as Grid,
    );

  const weights = await matrixOf(patterns, normalize);
  const diagonal = normalize ? count / neurons : count;
  const storage = {
    normalize,
    weights,
    otherDivisor: await matrixOf(patterns, !normalize),
    withoutLast: await matrixOf(patterns.slice(0, -1), normalize),
    withDiagonal: weights.map((row, k) => row.with(k, diagonal)),
  };
  const shares = await Promise.all(patterns.map((pattern) => matrixOf([pattern], normalize)));
  const sum = await engine({
    recipe: storing(patterns, false),
    views: [{ name: "weight", i, j }],
  });
  const rule = tex`w_{ij} = ${normalize ? tex`\tfrac{1}{n}` : ""} \sum_k p_i^{(k)} p_j^{(k)}`;
  return {
    recipe: storing(patterns, normalize),
    task: say`Store three patterns in four neurons by Hebb's rule, ${normalize ? "dividing" : "without dividing"} by the number of neurons: ${{ tex: rule }} for ${{ tex: tex`i \neq j` }}, and ${{ tex: "w_{ii} = 0" }}. The thresholds are 0.`,
    given: patterns.map((pattern, k) => `${as("input", `p^{(${k + 1})}`)} = ${tuple(pattern)}`),
    diagram: diagramOf(neurons),
    steps: [
      oneWeight(viewsOf("hopfield", "weight", sum)[0], storage),
      wholeMatrix(storage, shares),
      await stability(engine, storage, patterns[0]),
    ],
    signed: true,
    rounded: false,
  };
}
