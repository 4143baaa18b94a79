import type { LabEntry } from "../shell/lab.ts";
import type { Lesson } from "./types.ts";

export type LoadLesson = () => Promise<{ lesson: Lesson }>;

export interface Chapter {
  id: string;
  lesson: Lesson;
}

/** The built-in lessons in order: one for each lab, and the closing one. */
export function loadCourse(labs: LabEntry[], closing: LoadLesson): Promise<Chapter[]> {
  const chapters = [...labs, { id: "closing", lesson: closing }];
  return Promise.all(
    chapters.flatMap(({ id, lesson }) => lesson?.().then((loaded) => ({ id, ...loaded })) ?? []),
  );
}

/** The id under which a link carries a whole lesson. */
export const sharedId = "shared";

/** The route of a lesson's stop. The address counts stops from 1. */
export function stopRoute(id: string, index = 0): string {
  return `lessons/${id}/${index + 1}`;
}

export function outlineRoute(id: string): string {
  return `lessons/${id}/edit`;
}
