import type { Lesson } from "../lessons/types.ts";
import type { LabEntry } from "../shell/lab.ts";

/** The one place in the page that names every lab. */
export const labs: LabEntry[] = [
  {
    id: "rbf",
    name: "RBF network",
    summary: "Fits curves and sorts classes by adding up bumps.",
    load: () => import("./rbf/lab.ts"),
    exercises: () => import("./rbf/exercises/kinds.ts"),
    lesson: () => import("./rbf/lesson.ts"),
    questions: () => import("./rbf/exercises/questions.ts"),
    exchange: () => import("./rbf/io/io.ts"),
  },
  {
    id: "som",
    name: "Kohonen map",
    summary: "Drapes a sheet of units over data, with no teacher.",
    load: () => import("./som/lab.ts"),
    lesson: () => import("./som/lesson.ts"),
    questions: () => import("./som/exercises/questions.ts"),
    exchange: () => import("./som/io/io.ts"),
    exercises: () => import("./som/exercises/kinds.ts"),
  },
  {
    id: "hopfield",
    name: "Hopfield network",
    summary: "Recalls a memory from a damaged cue by running downhill.",
    load: () => import("./hopfield/lab.ts"),
    exchange: () => import("./hopfield/io/io.ts"),
    exercises: () => import("./hopfield/exercises/kinds.ts"),
    lesson: () => import("./hopfield/lesson.ts"),
    questions: () => import("./hopfield/exercises/questions.ts"),
  },
];

/** The lesson that compares the labs. */
export const closingLesson = (): Promise<{ lesson: Lesson }> => import("./closing-lesson.ts");
