import type { LabEntry } from "../shell/lab.ts";
import type { Lesson, Stop } from "./types.ts";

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

/** Each stop's name in an address: its id, or its number among the stops that have none. */
export function stopNames(stops: Stop[]): string[] {
  let count = 0;
  return stops.map(({ id }, i) =>
    id && stops.findIndex((stop) => stop.id === id) === i ? id : String(++count),
  );
}

/** The route of a lesson's beginning. */
export function lessonRoute(id: string): string {
  return `lessons/${id}`;
}

export function stopRoute(id: string, { stops }: Lesson, index: number): string {
  return `${lessonRoute(id)}/${stopNames(stops)[index]}`;
}

export function handoutRoute(id: string): string {
  return `lessons/${id}/handout`;
}

export function outlineRoute(id: string): string {
  return `lessons/${id}/edit`;
}
