import { limits } from "../../wasm/library/generated/limits.ts";
import { pack } from "../../wasm/library/values.ts";
import type { Lab, Moment } from "../shell/lab.ts";
import { findScene } from "../shell/lab.ts";
import { damaged, formatVersion, toJson } from "../shell/links/fields.ts";
import { number } from "../ui/format.ts";
import { isRecord, laidOver, type Target, type Values } from "../worker/protocol.ts";
import { withSet } from "../worker/service.ts";
import type { Lesson, RunPoint, Stop } from "./types.ts";

// Reads a lesson that came from outside. The engine checks each recipe's values when it opens it.

/** The most stops in a lesson, and the most characters in each kind of text. */
export const most = { stops: 100, title: 120, text: 2000, formula: 300 };

/** Throws, naming `what`, unless the value will do. */
type Check = (value: unknown, what: string) => void;

function that(holds: (value: unknown) => boolean, otherwise: string): Check {
  return (value, what) => {
    if (!holds(value)) throw damaged(`${what} ${value === undefined ? "is missing" : otherwise}.`);
  };
}

function optional(check: Check): Check {
  return (value, what) => value === undefined || check(value, what);
}

function text(longest: number): Check {
  return (value, what) => {
    that((found) => typeof found === "string", "is not text")(value, what);
    if ((value as string).length > longest)
      throw damaged(`${what} is longer than ${number(longest)} characters.`);
  };
}

const record = that(isRecord, "is not a set of named values");
const list = that(Array.isArray, "is not a list");
const whole = that((value) => Number.isInteger(value) && Number(value) >= 0, "is no whole number");
const version = that(
  (value) => value === formatVersion,
  `is not ${formatVersion}, the format that this release reads`,
);
const name = text(most.title);

function listOf(check: Check): Check {
  return (value, what) => {
    list(value, what);
    for (const item of value as unknown[]) check(item, `An entry of ${lowered(what)}`);
  };
}

function valuesOf(check: Check): Check {
  return (value, what) => {
    record(value, what);
    for (const item of Object.values(value as Values)) check(item, `An entry of ${lowered(what)}`);
  };
}

function lowered(words: string): string {
  return words[0].toLowerCase() + words.slice(1);
}

function shape(members: Record<string, Check>): Check {
  return (value, what) => {
    record(value, what);
    for (const [key, check] of Object.entries(members))
      check((value as Values)[key], `The "${key}" of ${lowered(what)}`);
    const stray = Object.keys(value as Values).find((key) => !Object.hasOwn(members, key));
    if (stray !== undefined) throw damaged(`${what} has an unknown part, "${stray.slice(0, 40)}".`);
  };
}

const edits = optional(listOf(record));
const phaseShare = shape({
  phase: name,
  share: that((value) => typeof value === "number" && value >= 0 && value <= 1, "is not 0 to 1"),
});

const runPoint: Check = (value, what) =>
  value === "end" || (isRecord(value) ? phaseShare : whole)(value, what);

const stopShape = shape({
  id: optional(
    that(
      (value) => typeof value === "string" && /^(?!edit$)[a-z][a-z-]{0,39}$/.test(value),
      "is not a short word",
    ),
  ),
  title: name,
  text: text(most.text),
  formula: optional(text(most.formula)),
  lab: name,
  scene: name,
  recipe: optional(
    shape({
      version,
      network: name,
      seed: whole,
      data: record,
      params: record,
      edits,
      auto: optional(listOf(name)),
    }),
  ),
  change: optional(
    shape({ seed: optional(whole), data: optional(record), params: optional(record), edits }),
  ),
  at: optional(runPoint),
  view: optional(valuesOf(that((value) => typeof value !== "object", "is not a plain value"))),
  dataTitle: optional(text(most.text)),
  controls: optional(listOf(name)),
  hide: optional(listOf(name)),
  tools: optional(that((value) => typeof value === "boolean", "is neither true nor false")),
  question: optional(
    shape({
      kind: optional(name),
      ask: optional(text(most.text)),
      answer: optional(text(most.text)),
      shownAt: optional(runPoint),
    }),
  ),
});

const lessonShape = shape({
  version,
  title: name,
  summary: optional(text(most.text)),
  stops: list,
  sets: optional(valuesOf(record)),
});

/** The lesson, or an error that names what is wrong with it. `labs` are the ids that stops may name. */
export function checkLesson(value: unknown, labs: string[]): Lesson {
  if (!isRecord(value) || !("stops" in value))
    throw damaged("It is not a lesson: it has no stops.");
  lessonShape(value, "The lesson");
  const lesson = value as unknown as Lesson;
  const { stops, sets = {} } = lesson;
  if (stops.length === 0) throw damaged("It has no stops.");
  if (stops.length > most.stops)
    throw damaged(`It has ${number(stops.length)} stops; the limit is ${most.stops}.`);
  stops.forEach((stop, i) => {
    stopShape(stop, `Stop ${i + 1}`);
    if (!labs.includes(stop.lab))
      throw damaged(`Stop ${i + 1} names a lab, "${stop.lab}", that Trefoil does not have.`);
  });
  // Refuses deep nesting and oversize before anything tries to copy it.
  pack({ stops, sets });
  return lesson;
}

function checkSize(bytes: number): void {
  if (bytes > limits.fileBytes)
    throw damaged(`It is larger than ${limits.fileBytes / 1e6} MB, the limit for a lesson.`);
}

export async function readLesson(file: Blob, labs: string[]): Promise<Lesson> {
  checkSize(file.size);
  const source = await file.text();
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    throw damaged(
      source.trimStart().startsWith("{")
        ? "Its JSON is broken, or was cut off."
        : "It is not a lesson file, which holds JSON.",
    );
  }
  return checkLesson(value, labs);
}

/** Refuses to write what `readLesson` would refuse. */
export function lessonFile(lesson: Lesson): Blob {
  const file = new Blob([toJson(lesson)], { type: "application/json" });
  checkSize(file.size);
  return file;
}

/** A formula without the $, $$, \( or \[ that people put around it. */
export function bareTex(formula: string): string {
  return formula.trim().replace(/^(?:\$\$?|\\[([])(.*?)(?:\$\$?|\\[)\]])$/s, "$1");
}

export function targetOf(at: RunPoint = 0): Target {
  return at === "end" ? Infinity : at;
}

/** A stop's run, at its start. A set that the lesson holds is written into the recipe. */
export function momentOf(lab: Lab, stop: Stop, { sets = {} }: Pick<Lesson, "sets">): Moment {
  const scene = findScene(lab, stop.scene);
  if (!stop.recipe && !lab.scenes.includes(scene))
    throw damaged(`Its lab has no scene named "${stop.scene}".`);
  const { change = {}, recipe: base = scene.recipe } = stop;
  const recipe = laidOver(base, change);
  const { data } = recipe;
  return {
    lab: lab.id,
    scene: stop.scene,
    recipe: data.set && Object.hasOwn(sets, data.set) ? withSet(recipe, sets[data.set]) : recipe,
    title: stop.dataTitle,
    step: 0,
    view: { ...(stop.recipe ? {} : scene.display), ...stop.view },
  };
}
