import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ChoiceError } from "./refusals.ts";

export const encodings = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  macintosh: "Older Mac",
  "utf-16le": "UTF-16",
  "utf-8": "UTF-8, with marks for the damage",
};

/** The text of a file. Bytes that are not Unicode need their `encoding`. */
export function readText(bytes: Uint8Array, encoding?: string): string {
  const text = legacyHookDecode(bytes, encoding ?? "utf-8");
  const at = encoding ? -1 : text.search(/\ufffd|\0[^\0]\0[^\0]\0/);
  if (at < 0) return text;
  // UTF-8 never takes fewer bytes than characters, so the damage lies at or after this byte.
  const damage = new TextEncoder().encode(text.slice(0, at)).length & ~1;
  const around = bytes.subarray(Math.max(0, damage - 12), damage + 14);
  const choices = Object.entries(encodings).map(([value, name]) => {
    const sample = legacyHookDecode(around, value).replace(/\p{Cc}+/gu, " ");
    return { value, label: `${name}: “${sample.trim()}”` };
  });
  const message = "The file is not Unicode text. Choose its encoding, or save it again as UTF-8.";
  throw new ChoiceError("ambiguous", "encoding", message, choices);
}
