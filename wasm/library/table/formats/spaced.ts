import { sortOf } from "../cells.ts";

// Ways to cut a line whose cells are parted by spaces and tabs.

export type Cut = (line: string) => string[];

const quotedOrBare = /"(?:[^"\\]|\\.|"")*"(?=\s|$)|'[^']*'(?=\s|$)|\S+/g;

function unquoted(cell: string): string {
  if (cell.length < 2 || !/^["']/.test(cell) || cell.at(-1) !== cell[0]) return cell;
  return cell.slice(1, -1).replace(/\\"|""/g, '"');
}

/** At any run of them outside quotes. A lone # starts a comment. */
export const atRuns: Cut = (line) => {
  if (!/["'#]/.test(line)) return line.split(/[ \t]+/);
  const cells: string[] = line.match(quotedOrBare) ?? [];
  const comment = cells.indexOf("#", 1);
  return (comment < 0 ? cells : cells.slice(0, comment)).map(unquoted);
};

/** Only at a tab or at two spaces and more, as where aligned columns hold names of several words. */
const atGaps: Cut = (line) => line.split(/[ \t]{2,}|\t/).map(unquoted);

/** At runs, but words that follow each other among numbers are one name. */
const aroundNames: Cut = (line) => {
  const cells = atRuns(line);
  const isWord = cells.map((cell) => sortOf(cell) === "word");
  if (isWord.every(Boolean)) return cells;
  const joined: string[] = [];
  for (const [j, cell] of cells.entries())
    joined.push(isWord[j] && isWord[j - 1] ? `${joined.pop()} ${cell}` : cell);
  return joined;
};

/** At runs, but all from the first word on is one name, which may hold numbers: "datsun 510". */
const beforeName: Cut = (line) => {
  const cells = atRuns(line);
  const first = cells.findIndex((cell) => sortOf(cell) === "word");
  return first < 1 ? cells : [...cells.slice(0, first), cells.slice(first).join(" ")];
};

/** The plainest first. */
export const cuts = [atRuns, atGaps, aroundNames, beforeName];
