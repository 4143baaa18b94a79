import { TrefoilError } from "../../../wasm/library/error.ts";

// What the writer of a report and its reader agree on.

export const reportMark = '<meta name="generator" content="Trefoil">';

/** Begins the link to the recipe, whose file follows in base 64. It comes after all of a person's text. */
export const recipeLink = 'href="data:application/json;base64,';

export const isReport = (start: string): boolean => start.includes(reportMark);

/** The text of the recipe file that a report holds. */
export function recipeInReport(html: string): string {
  const start = html.lastIndexOf(recipeLink);
  const from = start + recipeLink.length;
  const end = html.indexOf('"', from);
  try {
    if (start < 0 || end < 0) throw new Error();
    const text = atob(html.slice(from, end));
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    return new TextDecoder().decode(bytes);
  } catch {
    throw new TrefoilError(
      "missing",
      "file",
      "This report holds no recipe that can be read. Open the saved recipe instead.",
    );
  }
}
