import {
  type Engine,
  type Exercise,
  type ExerciseKind,
  generateExercise,
  largestSeed,
} from "../exercise.ts";

export interface NumberedExercise {
  kind: ExerciseKind;
  seed: number;
  exercise: Exercise;
}

/** The exercises of consecutive numbers, leaving out any that repeats an earlier one. */
async function generateDifferent(
  kind: ExerciseKind,
  first: number,
  count: number,
  engine: Engine,
): Promise<NumberedExercise[]> {
  const numbered = new Map<string, NumberedExercise>();
  for (let seed = first; numbered.size < count; seed = (seed % largestSeed) + 1) {
    const exercise = await generateExercise(kind, seed, engine);
    const numbers = JSON.stringify([exercise.given, exercise.task]);
    if (!numbered.has(numbers)) numbered.set(numbers, { kind, seed, exercise });
  }
  return [...numbered.values()];
}

/** `count` worksheets with one exercise of each kind. No two have an exercise in common. */
export async function generateWorksheets(
  kinds: ExerciseKind[],
  first: number,
  count: number,
  engine: Engine,
): Promise<NumberedExercise[][]> {
  const columns = await Promise.all(
    kinds.map((kind) => generateDifferent(kind, first, count, engine)),
  );
  return (columns[0] ?? []).map((_, worksheet) => columns.map((column) => column[worksheet]));
}
