import { readMatrix } from "../data/read-matrix.ts";
import { TrefoilError } from "../worker/protocol.ts";
import { type Blank, blanksOf, type Exercise } from "./exercise.ts";

/** What a student has entered, by the blank's name. */
export type Answers = Record<string, string | undefined>;

export interface Verdict {
  /** Whether each filled blank is right, up to the first wrong step. */
  marks: Map<Blank, boolean>;
  /** The first wrong value. */
  fault?: { step: number; blank: Blank; why: string };
  /** The first blank that is still empty, where nothing is wrong. */
  open?: { step: number; blank: Blank };
}

/** The most that rounding to two decimals changes a number. */
const rounding = 0.005;
/** The engine keeps some values in single precision. */
const noise = 1e-5;

/** One number as people type it: 0.3, 0,3, 1/4 or −2. Otherwise NaN. */
export function readAnswer(text: string): number {
  try {
    // A lone number needs no zero before its decimal comma.
    const { rows } = readMatrix(text.replace(/(?<!\d),(?=\d)/, "0,"), "answer", "decimal");
    return rows.length === 1 && rows[0].length === 1 ? rows[0][0] : NaN;
  } catch (error) {
    if (error instanceof TrefoilError) return NaN;
    throw error;
  }
}

/** Its own rounding, and as much as the student's earlier rounding can have moved it. */
function allowance({ roundedTerms = 0, carries = [] }: Blank, errors: Map<Blank, number>): number {
  const carried = carries.reduce((all, { from, gain }) => all + gain * (errors.get(from) ?? 0), 0);
  return rounding * (1 + roundedTerms) + carried + noise;
}

function diagnose(blank: Blank, answer: number, allowed: number): string {
  if (Number.isNaN(answer)) return "This is not a number. Write it like 0.25, 0,25, 1/4 or −2.";
  const gives = (value: number): boolean => Math.abs(answer - value) <= allowed;
  const slip = blank.slips?.find(({ value }) => gives(value));
  if (slip) return slip.why;
  if (gives(-blank.value)) return "The size is right, but the sign is not.";
  if (Math.abs(answer - blank.value) < 0.055)
    return "This is close. Check the last digit, and keep at least two decimals throughout.";
  return "This is not the right value. The hint gives the rule.";
}

/** Goes through the steps in order, and stops after the first that has a wrong value. */
export function check({ steps, rounded }: Exercise, answers: Answers): Verdict {
  const marks = new Map<Blank, boolean>();
  const errors = new Map<Blank, number>();
  let open: Verdict["open"];
  for (const [step, blanks] of steps.map(blanksOf).entries()) {
    let fault: Verdict["fault"];
    for (const blank of blanks) {
      const text = answers[blank.name]?.trim();
      const allowed = rounded ? allowance(blank, errors) : noise;
      if (!text) {
        // It may have been worked on paper, and rounded there.
        errors.set(blank, allowed);
        open ??= { step, blank };
        continue;
      }
      const answer = readAnswer(text);
      const error = Math.abs(answer - blank.value);
      marks.set(blank, error <= allowed);
      errors.set(blank, error <= allowed ? error : 0);
      if (!marks.get(blank)) fault ??= { step, blank, why: diagnose(blank, answer, allowed) };
    }
    if (fault) return { marks, fault };
  }
  return { marks, open };
}
