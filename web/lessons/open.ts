import type { BackupPart } from "../shell/features.tsx";
import { toJson } from "../shell/links/fields.ts";
import { lessonRoute } from "./course.ts";
import { checkLesson, readLesson } from "./format.ts";
import { byRecency, keepLesson, loadSavedLessons, savedLessons } from "./savedLessons.ts";
import type { Lesson } from "./types.ts";

/** Goes by its name or its beginning, so that a damaged lesson is refused as a lesson. */
export async function isLessonFile(file: File): Promise<boolean> {
  if (/\.lesson\b.*\.json$/i.test(file.name)) return true;
  return /^\s*\{.*"stops"\s*:\s*\[\s*\{/s.test(await file.slice(0, 10_000).text());
}

/** Keeps a file's lesson, unless the very same is kept already, and goes to its first stop. */
export async function openLessonFile(file: Blob, labs: string[]): Promise<void> {
  const lesson = await readLesson(file, labs);
  await loadSavedLessons();
  const source = toJson(lesson);
  const same = byRecency().find(([, kept]) => toJson(kept.lesson) === source);
  location.hash = lessonRoute(same?.[0] ?? keepLesson(lesson));
}

export async function lessonBackup(): Promise<BackupPart<Lesson>> {
  await loadSavedLessons();
  const items = (): Lesson[] => Object.values(savedLessons.value).map(({ lesson }) => lesson);
  return {
    key: "lessons",
    noun: "lesson",
    items,
    check(lessons, labs) {
      for (const lesson of lessons) if (lesson.stops.length > 0) checkLesson(lesson, labs);
    },
    restore(lessons) {
      const kept = new Set(items().map(toJson));
      for (const lesson of lessons) if (!kept.has(toJson(lesson))) keepLesson(lesson);
    },
  };
}
