import type { Moment, Shown } from "../lab.ts";
import type { Session } from "../run/session.ts";
import { gatherBlob, jsonChunks } from "./chunks.ts";

/** Hands a file to the browser's downloads, under a name made of `words`. */
export function download(words: string, extension: string, contents: Blob | string): void {
  const name = words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents]) : contents);
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads a file named after the run on screen and `what` it holds. */
export function save(
  { title, scene }: Shown,
  what: string,
  extension: string,
  contents: Blob | string,
): void {
  const base = title?.replace(/\.\w{1,4}$/, "") ?? scene.id;
  download(`${base.slice(0, 60)} ${what}`, extension, contents);
}

/** The recipe with all its data, which both the page and the library open. */
export function recipeFile(session: Session): Promise<Blob> {
  const shown = session.runner.shown.peek() as Shown;
  const { scene, title, step, view } = session.moment.peek() as Moment;
  const page = { scene, title, step, view, table: shown.table };
  return gatherBlob(jsonChunks({ ...shown.recipe, data: shown.data, page }));
}

export async function saveRecipe(session: Session): Promise<void> {
  save(session.runner.shown.peek() as Shown, "recipe", "json", await recipeFile(session));
}
