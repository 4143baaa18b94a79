import { readDate } from "./dates.ts";
import { plainNumber, readNumber } from "./numbers.ts";
import type { Cell } from "./types.ts";

export const neverAWord =
  /^(?:|NA|na|NaN|nan|NAN|<NA>|NaT|NULL|null|[nN][/.][aA]\.?|\\N|[.?]|\.\.|#(?:N\/A|NA|DIV\/0!|VALUE!|REF!|NUM!|NULL!|NAME\?))$/;
export const maybeAWord = /^(?:na|nan|null|none|nil|missing|unknown|n\.?d\.?|[-−–—]{1,3})$/i;

/** NA and those of its spellings that cannot be a label. */
export const isBlankLabel = (text: string): boolean => neverAWord.test(text);

/** NA in any spelling. Among labels, "None" or "-" may be meant as they stand. */
export const isBlank = (text: string): boolean => neverAWord.test(text) || maybeAWord.test(text);

/** Drops the spaces and invisible characters around a text, and writes its accents one way. */
export function tidy(cell: Cell): string {
  const text = String(cell).trim();
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replace(/[^\P{Cc}\t\n]|[\u200b\ufeff]/gu, "")
    .trim()
    .normalize("NFC");
}

export const isFilled = (cell: Cell): boolean => typeof cell === "number" || cell.trim() !== "";

/** A first impression of a cell: a number or date, a word, or nothing. */
export function sortOf(cell: Cell): "value" | "word" | "blank" {
  const text = tidy(cell);
  if (!Number.isNaN(plainNumber(text))) return "value";
  if (isBlank(text)) return "blank";
  return readNumber(text) || readDate(text) ? "value" : "word";
}

/** The most frequent item; the later one wins a tie. */
export function commonest<T>(items: Iterable<T>): T | undefined {
  const counts = new Map<T, number>();
  let best: T | undefined;
  let most = 0;
  for (const item of items) {
    const times = (counts.get(item) ?? 0) + 1;
    counts.set(item, times);
    if (times >= most) [best, most] = [item, times];
  }
  return best;
}
