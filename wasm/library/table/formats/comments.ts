import { sortOf } from "../cells.ts";

/** A line that may be a comment, or else a quoted cell, in which no line is one. */
const marked = /^[ \t]*(?:[#%]|\/\/|;;; ).*|^;;;$|"[^"]*"/gm;

/** A mark that is set apart from its text. "#1" and "#ff0000" may be cells. */
const plainComment = /^[ \t]*(?:[#%]+(?: |$)|%|##|\/\/|;;;)/;

export interface Comment {
  text: string;
  number: number;
}

/** Empties the lines that `isComment` picks, so that the other rows keep their numbers. */
export function withoutComments(
  text: string,
  isComment = (line: string): boolean => plainComment.test(line),
): { text: string; comments: Comment[] } {
  const comments: Comment[] = [];
  // A row of empty cells between semicolons is no comment, and nothing is lost with it.
  if (!["#", "%", "//", ";;; "].some((mark) => text.includes(mark))) return { text, comments };
  let [counted, number] = [0, 1];
  const rest = text.replace(marked, (line, at: number) => {
    if (line[0] === '"' || !isComment(line)) return line;
    for (; counted < at; counted++) if (text.charCodeAt(counted) === 10) number++;
    comments.push({ text: line.trim(), number });
    return "";
  });
  return { text: rest, comments };
}

/**
 * Tells a comment from a row once it is known how rows are cut. `example` is a row of data: a marked
 * line of another length is no row, and neither is a row of numbers that was commented out.
 */
export function commentTest(cut: (line: string) => string[], example: string[]) {
  return (line: string): boolean => {
    const cells = cut(line.trim());
    const fits = cells.length === example.length;
    if (line.startsWith(";")) return !fits;
    if (plainComment.test(line) || !fits) return true;
    return sortOf(example[0]) === "value" && sortOf(cells[0].slice(1)) === "value";
  };
}

/** The names that a comment right above the data gives its columns, as in NumPy's "# x y z". */
export function namesIn(
  { text }: Comment,
  alone: boolean,
  cut: (line: string) => string[],
): string[] | undefined {
  if (text[0] !== "#" && !(alone && text[0] === "%")) return undefined;
  const [bare, whole] = [cut(text.replace(/^[#%]+\s*/, "")), cut(text)];
  // The mark is a part of the name in "# of rooms" and "% fat".
  const names = /^(?:# of|%) /.test(text) && whole.length === bare.length ? whole : bare;
  return names.every((name) => sortOf(name) !== "value" && !name.includes(":")) ? names : undefined;
}
