import { type Lab, type LabEntry, type Scene, sceneGroups } from "../shell/lab.ts";

/** Words of a course that a scene's own text may lack, by its id. Those of "*" find every scene. */
export type Keywords = Record<string, string>;

declare module "../shell/lab.ts" {
  interface LabEntry {
    keywords?(): Promise<{ keywords: Keywords }>;
  }
}

export type LoadedLab = LabEntry & { lab: Lab; words: Keywords };

export async function loadForSearch(entry: LabEntry): Promise<LoadedLab> {
  const [{ lab }, found] = await Promise.all([entry.load(), entry.keywords?.()]);
  return { ...entry, lab, words: found?.keywords ?? {} };
}

/** The same for "k-means" and "kmeans", and for British and American spelling. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\d\s]/gu, "")
    .replace(/is(?=e|ing|ation)/g, "iz")
    .replace(/(colo|neighbo)u/g, "$1")
    .replaceAll("centre", "center")
    .replaceAll("travell", "travel");
}

export function matches(lab: LoadedLab, scene: Scene, search: string): boolean {
  const { id, group, name, title, caption } = scene;
  const more = [lab.words["*"], lab.words[id]];
  const text = plain([lab.name, sceneGroups[group], name, title, caption, ...more].join(" "));
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}
