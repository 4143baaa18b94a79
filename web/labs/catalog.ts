import type { LabEntry } from "../shell/lab.ts";
import type { Lesson } from "../shell/lesson.ts";

/** The one place in the page that names every lab. */
export const labs: LabEntry[] = [
  {
    id: "rbf",
    name: "RBF network",
    summary: "Fits curves and sorts classes by adding up bumps.",
    load: () => import("./rbf/lab.ts"),
    exercises: () => import("./rbf/exercises/kinds.ts"),
    lesson: () => import("./rbf/lesson.ts"),
    questions: () => import("./rbf/questions.ts"),
    exchange: () => import("./rbf/exchange/exchange.ts"),
  },
  {
    id: "som",
    name: "Kohonen map",
    summary: "Drapes a sheet of units over data, with no teacher.",
    load: () => import("./som/lab.ts"),
    lesson: () => import("./som/lesson.ts"),
    questions: () => import("./som/questions.ts"),
    exchange: () => import("./som/exchange/exchange.ts"),
    exercises: () => import("./som/exercises.ts"),
  },
  {
    id: "hopfield",
    name: "Hopfield network",
    summary: "Recalls a memory from a damaged cue by running downhill.",
    load: () => import("./hopfield/lab.ts"),
    exchange: () => import("./hopfield/exchange/exchange.ts"),
    exercises: () => import("./hopfield/exercises/kinds.ts"),
    lesson: () => import("./hopfield/lesson.ts"),
    questions: () => import("./hopfield/questions.ts"),
  },
];

/** The lesson that compares the labs. */
export const closingLesson = (): Promise<{ lesson: Lesson }> => import("./closing-lesson.ts");
