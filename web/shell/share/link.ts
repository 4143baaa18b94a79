import { isGrid, isSequence } from "../../../wasm/library/values.ts";
import type { Values } from "../../worker/protocol.ts";
import type { Moment } from "../lab.ts";
import { writeFields } from "../links/fields.ts";
import { momentFields, prefixed, withOwnData } from "../links/moment.ts";

/** Mail and chat programs begin to cut links at about this many characters. */
export const longestSafeLink = 8000;

/** Chromium opens no longer address. */
const longestLink = 2 * 1024 * 1024;

export async function fullLink(route: string, fields: Values): Promise<string> {
  return new URL(await writeFields(route, fields), location.href).href;
}

/** The values in a list or a table, without going through them. */
function cellsIn(value: unknown): number {
  if (isGrid(value)) return value.values.length;
  return isSequence(value) ? value.length * cellsIn(value[0]) : 1;
}

/**
 * A link that opens anywhere, so a person's own file is written into it. Null where it would be too
 * long for a browser. Data that could not fit at two characters a cell is not even tried.
 */
export async function shareLink(moment: Moment, options: Values = {}): Promise<string | null> {
  const whole = await withOwnData(moment);
  if (Object.values(whole.recipe.data).some((part) => 2 * cellsIn(part) > longestLink)) return null;
  const link = await fullLink(moment.lab, {
    ...momentFields(whole),
    ...prefixed("page.", options),
  });
  return link.length <= longestLink ? link : null;
}

/** Call it in the click itself: Safari lets the text come later, but not the request. */
export async function copy(text: string | Promise<string | null>): Promise<boolean> {
  try {
    const blob = Promise.resolve(text).then((ready) =>
      ready === null ? Promise.reject() : new Blob([ready], { type: "text/plain" }),
    );
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
