// Reads comments and functions out of the core, which clang-format keeps in a regular shape.
import { globSync, readFileSync } from "node:fs";
import hljs from "highlight.js";
import type { Comments } from "./network-types.ts";

const read = (file: string): string => readFileSync(`core/${file}`, "utf8");
const prose = (comment: string): string =>
  comment
    .replace(/^ *\/\/\/<? ?/gm, "")
    .replace(/\s+/g, " ")
    .trim();

/** The comments of the records. Several may share a name, so `members` tells them apart. */
export function recordComments(): Comments {
  const source = globSync("**/*.[ch]pp", { cwd: "core" }).map(read).join("\n");
  const records = [
    ...source.matchAll(
      /((?:^\/\/\/.*\n)*)^struct (\w+) \{\n((?: .*\n|\n)*?) {2}TREFOIL_RECORD\(\s*\w+,([^)]*)\)/gm,
    ),
  ];
  return (name, members, member) => {
    const listed = (text: string): string => text.replace(/[\s_]/g, "").toLowerCase();
    const [, above, , body] =
      records.find((found) => found[2] === name && listed(found[4]) === listed(members.join())) ??
      [];
    if (!member) return above && prose(above);
    const snake = member.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const [, before = "", after = ""] =
      body?.match(
        new RegExp(`((?:^  ///.*\\n)*)^  [^/\\n]*\\b${snake}(?:\\{\\}| = .*?)?; *(///<.*)?`, "m"),
      ) ?? [];
    return prose(before + after);
  };
}

interface Listing {
  /** Its paragraphs. */
  comment: string[];
  html: string;
}

/** What the Code tab can show, by "file#name": the commented functions of the networks. */
export function listings(): Record<string, Listing> {
  const plumbing =
    /^(base|data|fast|run)\/|\/(report|tuning|demos)\/|(params|setup|dataset|table|report)\./;
  const files = globSync("*/**/{textbook.hpp,*.cpp}", { cwd: "core" }).filter(
    (file) => !plumbing.test(file),
  );
  const commented =
    /((?:^\/\/\/.*\n)+)((?:^template.*\n)?^(?![/\s])[^(\n]*?([\w:]+)\([^;{]*\{(?:.*\}$|\n(?: .*\n|\n)*^\}))/gm;
  const entries = files.sort().flatMap((file) =>
    Array.from(read(file).matchAll(commented), ([, comment, text, name]) => [
      `${file}#${name}`,
      {
        comment: comment.split("///\n").map(prose),
        html: hljs.highlight(text, { language: "cpp" }).value,
      },
    ]),
  );
  return Object.fromEntries(entries);
}
