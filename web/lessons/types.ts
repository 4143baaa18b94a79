import type { Sentence } from "../draw/Formula.tsx";
import type { Paint } from "../draw/palette.ts";
import type { Display } from "../shell/lab.ts";
import type { Frame, Job, JobResult, PageRecipe, Values } from "../worker/protocol.ts";

// Lessons are plain data, the same for the built-in ones and a teacher's own.

export interface Lesson {
  version: 1;
  title: string;
  summary?: string;
  stops: Stop[];
  /** The person's own data sets that stops name as `data.set`, each held once. */
  sets?: Record<string, Values>;
}

export type RunPoint = number | "end" | { phase: string; share: number };

/** A live moment with a few sentences. All of its text is shown as it is typed. */
export interface Stop {
  /** Its name in an address. Stops without one are counted, so adding one with it renumbers none. */
  id?: string;
  title: string;
  text: string;
  /** TeX, set below the text. */
  formula?: string;
  lab: string;
  scene: string;
  /** In place of the scene's own. */
  recipe?: PageRecipe;
  /** Laid over the recipe. */
  change?: Partial<Pick<PageRecipe, "seed" | "data" | "params" | "edits">>;
  /** The point of the run; by default its start. */
  at?: RunPoint;
  view?: Display;
  /** The name of the data, where it is a person's own. */
  dataTitle?: string;
  /** The keys of the settings to offer. */
  controls?: string[];
  /** Also offers the scene's own tools, such as a brush. */
  tools?: boolean;
  /** The parts of the page to leave out: "explanation", "views", "tabs" or "player". */
  hide?: string[];
  question?: Question;
}

export interface Question {
  /** One of the lab's kinds of prediction. Without it, the question is an open one. */
  kind?: string;
  /** In place of the kind's own wording. */
  ask?: string;
  /** Held back until the question is answered. */
  answer?: string;
  /** The point of the run that shows an open question's answer. */
  shownAt?: RunPoint;
}

/** A question about one moment, with the answer that the engine gave. */
export interface Prediction {
  ask: string;
  /** What it is about, to be marked on the stage: a point of the data's plane, or an item. */
  subject: { point: ArrayLike<number>; label: string } | { item: number };
  /** `item` is the thing on the stage to point at. `detail` says in words what the stage shows. */
  options: { label: string; detail?: string; item?: number; paint?: Paint }[];
  /** The position of the right option. */
  right: number;
  /** Whether the step after it can be asked about in the same way. */
  recurs?: boolean;
  /** Why it is right, and why `guess` is not. */
  reason(guess: number | null): Sentence;
}

declare module "../shell/lab.ts" {
  interface LabEntry {
    /** The guided path through the lab. */
    lesson?(): Promise<{ lesson: Lesson }>;
    questions?(): Promise<{ questions: QuestionKinds }>;
  }
}

/** Plays the moment's recipe out of sight, by default to the step after the one on screen. */
export type Peek = <F extends Frame>(job?: Omit<Job, "recipe">) => Promise<JobResult<F>>;

export interface QuestionKind {
  /** Such as "Which unit wins?" */
  name: string;
  /** Null where the next step is not of the kind that it asks about. */
  generate(peek: Peek, now: { recipe: PageRecipe; step: number }): Promise<Prediction | null>;
}

/** A lab's kinds of prediction. Lessons name them by key, so the keys never change. */
export type QuestionKinds = Record<string, QuestionKind>;
