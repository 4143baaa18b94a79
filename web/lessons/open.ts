import type { LabEntry } from "../shell/lab.ts";
import { toJson } from "../shell/links/fields.ts";
import { stopRoute } from "./course.ts";
import { readLesson } from "./format.ts";
import { byRecency, keepLesson, loadShelf } from "./shelf.ts";

/** Keeps a file's lesson, unless the very same is kept already, and goes to its first stop. */
export async function openLessonFile(file: Blob, labs: LabEntry[]): Promise<void> {
  const lesson = await readLesson(
    file,
    labs.map(({ id }) => id),
  );
  await loadShelf();
  const source = toJson(lesson);
  const same = byRecency().find(([, kept]) => toJson(kept.lesson) === source);
  location.hash = stopRoute(same?.[0] ?? keepLesson(lesson));
}
