import type { LabEntry } from "../shell/lab.ts";
import { toJson } from "../shell/links/fields.ts";
import { stopRoute } from "./course.ts";
import { readLesson } from "./format.ts";
import { byRecency, keepLesson, loadShelf } from "./savedLessons.ts";

/** Goes by its name or its beginning, so that a damaged lesson is refused as a lesson. */
export async function isLessonFile(file: File): Promise<boolean> {
  if (/\.lesson\b.*\.json$/i.test(file.name)) return true;
  return /^\s*\{.*"stops"\s*:\s*\[\s*\{/s.test(await file.slice(0, 10_000).text());
}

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
