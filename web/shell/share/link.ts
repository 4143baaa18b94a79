import type { Values } from "../../worker/protocol.ts";
import type { Moment } from "../lab.ts";
import { writeFields } from "../links/fields.ts";
import { momentFields, prefixed, withOwnData } from "../links/moment.ts";

/** Mail and chat programs begin to cut links at about this many characters. */
export const longestSafeLink = 8000;

/** Chromium opens no longer address. */
export const longestLink = 2 * 1024 * 1024;

export async function fullLink(route: string, fields: Values): Promise<string> {
  return new URL(await writeFields(route, fields), location.href).href;
}

/** A link that opens anywhere, so a person's own file is written into it. */
export async function shareLink(moment: Moment, options: Values = {}): Promise<string> {
  return fullLink(moment.lab, {
    ...momentFields(await withOwnData(moment)),
    ...prefixed("page.", options),
  });
}

/** Call it in the click itself: Safari lets the text come later, but not the request. */
export async function copy(text: string | Promise<string>): Promise<boolean> {
  try {
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}
