import type { Lesson } from "../lessons/types.ts";
import type { LabEntry } from "../shell/lab.ts";
import { hopfield } from "./hopfield/entry.ts";
import { rbf } from "./rbf/entry.ts";
import { som } from "./som/entry.ts";

/** As `./run pictures` took it. */
function pictureOf(lab: string, scene: string): string | undefined {
  const pictures = import.meta.glob<string>("./*/scenes/pictures/*.webp", {
    eager: true,
    query: "?url",
    import: "default",
  });
  return pictures[`./${lab}/scenes/pictures/${scene}.webp`];
}

/** The one place in the page that names every lab. */
export const labs: LabEntry[] = [rbf, som, hopfield].map((entry) => ({
  ...entry,
  picture: (scene) => pictureOf(entry.id, scene),
}));

/** The lesson that compares the labs. */
export const closingLesson = (): Promise<{ lesson: Lesson }> => import("./closing-lesson.ts");
