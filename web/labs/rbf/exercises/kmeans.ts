import { rowsOf } from "../../../data/arrays.ts";
import { say } from "../../../draw/Formula.tsx";
import { as, tex } from "../../../draw/tex.ts";
import {
  type Engine,
  type Exercise,
  type Line,
  lead,
  numberedBlanks,
  rootTaken,
  type Step,
} from "../../../practice/exercise.ts";
import { equals, numbered, short, squares, tuple } from "../../../practice/notation.ts";
import type { SeededRandom } from "../../../practice/random.ts";
import type { RbfEvent } from "../run.ts";
import { centerLines, type Result, randomPoints, recipeOf, spotsOf } from "./network.ts";

type Assignment = Extract<RbfEvent, { kind: "assign" }>;

function distancesOf(points: number[][], centers: number[][], first: Assignment): Step {
  const table = rowsOf(first.squaredDistances);
  return {
    title: "Distances",
    task: say`Find the squared distance from each point to each center.`,
    lines: table.map((row, i) => ({
      label: `x_${i + 1}`,
      headings: i === 0 ? numbered(centers.length, "v") : undefined,
      blanks: numberedBlanks(`Squared distance from point ${i + 1} to center`, row, [
        Math.sqrt,
        rootTaken,
      ]),
    })),
    hint: say`Square the difference in each coordinate, and add: ${{ tex: tex`d^2 = \|x - v\|^2` }}.`,
    working: table.flatMap((row, i) =>
      row.map(
        (value, j) =>
          tex`\|x_${i + 1} - v_${j + 1}\|^2 = ${squares(points[i], centers[j])} ${equals(value)}`,
      ),
    ),
    moment: 1,
  };
}

function clusterLines({ winners }: Assignment, name: string, why: (i: number) => string): Line[] {
  return Array.from(winners, (winner, i) => ({
    label: `x_${i + 1}`,
    choices: [1, 2].map((value) => ({ value, label: `Center ${value}` })),
    blanks: [
      {
        name: `${name} of point ${i + 1}`,
        value: winner + 1,
        slips: [{ value: 2 - winner, why: why(i) }],
      },
    ],
  }));
}

function comparisons({ squaredDistances, winners }: Assignment): string[] {
  return rowsOf(squaredDistances).map(
    ([a, b], i) =>
      tex`x_${i + 1}\colon\; ${short(a)} ${winners[i] ? ">" : "<"} ${short(b)} \Rightarrow v_${winners[i] + 1}`,
  );
}

function meansOf(
  points: number[][],
  centers: number[][],
  moved: number[][],
  { winners }: Assignment,
): Step {
  const members = moved.map((_, j) => points.filter((_, i) => winners[i] === j));
  return {
    title: "New centers",
    task: say`Move each center to the mean of its points.`,
    lines: moved.map((center, j) => ({
      label: `v_${j + 1}`,
      blanks: numberedBlanks(
        `New center ${j + 1}, coordinate`,
        center,
        [
          (mean) => mean * members[j].length,
          "This is the sum. Divide it by the number of points in the cluster.",
        ],
        [
          (mean) => (mean * members[j].length) / points.length,
          "The sum was divided by the number of all points. Count only this cluster's.",
        ],
        [
          (mean, c) => (mean * members[j].length + centers[j][c]) / (members[j].length + 1),
          "The old center was averaged in. Only the points count.",
        ],
      ),
    })),
    hint: say`Add the cluster's points, coordinate by coordinate, and divide by their number. Fractions such as 7/3 are welcome.`,
    working: moved.map(
      (center, j) =>
        tex`${as("unit", `v_${j + 1}`)} = \tfrac{1}{${members[j].length}} [${members[j].map(tuple).join(" + ")}] ${equals(center)}`,
    ),
    moment: 2,
  };
}

export async function generateKmeans(
  random: SeededRandom,
  engine: Engine,
): Promise<Exercise | null> {
  const drawn = randomPoints(random, 7, 6);
  const [points, centers] = [drawn.slice(0, 5), drawn.slice(5)];
  // k-means never looks at the targets.
  const recipe = recipeOf(points, [0, 1, 0, 1, 0], {
    centerMethod: "kmeans",
    initialCenters: centers,
    width: 2,
  });
  const { history, frame } = (await engine({ recipe, target: 3, history: 3 })) as Result;
  const [first, second] = [history[1].event, frame.event] as Assignment[];
  const joinedSecond = first.winners.filter(Boolean).length;
  if (joinedSecond < 2 || joinedSecond > 3 || second.changed === 0) return null;
  const distances = [first, second].flatMap(({ squaredDistances }) => rowsOf(squaredDistances));
  if (distances.some((row) => lead(row) < 0.4321)) return null;

  const farther = "This center is the farther one. A point joins the nearest.";
  const stale = "The old centers were used. Measure to the new ones.";
  return {
    recipe,
    task: say`Do one round of k-means on five points, from these two centers.`,
    given: [
      ...points.map((point, i) => `${as("input", `x_${i + 1}`)} = ${tuple(point)}`),
      ...centerLines(centers),
    ],
    diagram: {
      description: "The five points and the two centers.",
      spots: [...spotsOf(points, "x", "input"), ...spotsOf(centers, "v", "unit")],
    },
    steps: [
      distancesOf(points, centers, first),
      {
        title: "Clusters",
        task: say`Give each point to a center.`,
        lines: clusterLines(first, "Center", () => farther),
        hint: say`In each row of the distances, take the smaller.`,
        working: comparisons(first),
        moment: 1,
      },
      meansOf(points, centers, rowsOf(history[2].centers), first),
      {
        title: "The next round",
        task: say`Which center is nearest to each point now?`,
        lines: clusterLines(second, "Next center", (i) =>
          first.winners[i] === second.winners[i] ? farther : stale,
        ),
        hint: say`Compare the squared distances to the new centers. At least one point changes sides, so k-means goes on.`,
        working: comparisons(second),
        moment: 3,
      },
    ],
    signed: false,
    rounded: true,
  };
}
