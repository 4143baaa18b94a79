import type { Sentence } from "../draw/Formula.tsx";
import type { Paint } from "../draw/palette.ts";
import type { Display } from "../shell/lab.ts";
import type { Job, JobResult, PageRecipe } from "../worker/protocol.ts";
import { SeededRandom } from "./random.ts";

/** The value that a common mistake gives, and what to tell the student who made it. */
export interface Slip {
  value: number;
  why: string;
}

/** One value to fill in. */
export interface Blank {
  /** In words, and unique within its exercise. */
  name: string;
  value: number;
  slips?: Slip[];
  /** How many terms of it a student may have rounded, beside the result itself. */
  roundedTerms?: number;
  /** Earlier blanks that it is worked from. An error in one moves it by at most `gain` times as much. */
  carries?: { from: Blank; gain: number }[];
}

export interface Choice {
  value: number;
  label: string;
}

export interface Line {
  /** In TeX, as are the headings. */
  label: string;
  blanks: Blank[];
  /** Above the blanks of this line and those under it. */
  headings?: string[];
  /** Present where each blank is picked instead of typed. */
  choices?: Choice[];
}

export interface Step {
  title: string;
  task: Sentence;
  lines: Line[];
  hint: Sentence;
  /** The worked solution, as lines of TeX. */
  working: string[];
  /** The step of the exercise's run that shows it in the lab. */
  moment: number;
  /** The run that `moment` is a step of, where the exercise's own never shows it. */
  recipe?: PageRecipe;
}

export interface Spot {
  at: readonly number[];
  label: string;
  paint: Paint;
}

/** A picture of what is given: points on a plane, or a network with its links. */
export interface Diagram {
  description: string;
  spots: Spot[];
  links?: { from: number; to: number; label?: string; dashed?: boolean }[];
}

export interface Exercise {
  recipe: PageRecipe;
  task: Sentence;
  /** Lines of TeX. */
  given: string[];
  diagram: Diagram;
  steps: Step[];
  /** Whether any answer of this kind of exercise can be negative, and whether any needs rounding. */
  signed: boolean;
  rounded: boolean;
}

export type Engine = (job: Job) => Promise<JobResult>;

export interface ExerciseKind {
  /** Links name it, so it never changes. */
  id: string;
  name: string;
  summary: string;
  /** The lab's tabs that suit its runs. */
  display?: Display;
  /** Draws numbers and runs them. Null where they make a poor exercise, such as one with a tie. */
  generate(random: SeededRandom, engine: Engine): Promise<Exercise | null>;
}

declare module "../shell/lab.ts" {
  interface LabEntry {
    exercises?(): Promise<{ kinds: ExerciseKind[] }>;
  }
}

export const largestSeed = 999_999;

export async function generateExercise(
  kind: ExerciseKind,
  seed: number,
  engine: Engine,
): Promise<Exercise> {
  const random = new SeededRandom(seed);
  for (let attempt = 0; attempt < 2000; attempt++) {
    const exercise = await kind.generate(random, engine);
    if (exercise) return exercise;
  }
  throw new Error(`No exercise was found for the number ${seed}.`);
}

/** A blank for each value, named `name` and its number. Each slip gives a wrong value for all. */
export function numberedBlanks(
  name: string,
  values: ArrayLike<number>,
  ...slips: [wrong: (value: number, i: number) => number, why: string][]
): Blank[] {
  return Array.from(values, (value, i) => ({
    name: `${name} ${i + 1}`,
    value,
    slips: slips.map(([wrong, why]) => ({ value: wrong(value, i), why })),
  }));
}

export const rootTaken = "This is the distance. Leave out the square root.";

export function blanksOf({ lines }: Step): Blank[] {
  return lines.flatMap(({ blanks }) => blanks);
}

/** How far the least value lies below the next. */
export function lead(values: ArrayLike<number>): number {
  const [least, next] = Array.from(values).sort((a, b) => a - b);
  return next - least;
}
