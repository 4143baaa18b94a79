import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Typed } from "../../data/read-matrix.ts";
import { Numbers } from "../../draw/Numbers.tsx";
import { findScene } from "../../shell/lab.ts";
import { Solution, type Worked, workOut } from "../../shell/results/Solution.tsx";
import type { Session } from "../../shell/run/session.ts";
import { keepNote, notes } from "../../shell/storage/store.ts";
import { Action, ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Chip, LinkButton } from "../../ui/Button.tsx";
import { Checkbox, Select } from "../../ui/Choices.tsx";
import { number } from "../../ui/format.ts";
import type { Spec, TrefoilError, Values } from "../../worker/protocol.ts";
import type { Exercise, ExerciseField, ImportedRecipe } from "../io.ts";
import { type Entry, readEntry } from "../parse/exercise.ts";
import { show, useImport } from "./context.ts";
import { withoutMisfits } from "./example-fields.ts";

const title = "My exercise";
/** How long typing must pause before the solution is worked out again, in milliseconds. */
const pause = 250;

interface Form {
  entries: Record<string, Entry>;
  choices: Values;
}

interface Solved {
  imported: ImportedRecipe;
  worked: Worked;
}

interface FieldProps {
  field: ExerciseField;
  entry: Entry;
  read: Typed | null | Error;
  /** The engine's refusal of what was read. */
  refusal?: Error;
  /** It holds the example, which no longer fits. */
  leftOut: boolean;
  onChange(entry: Entry): void;
}

/** A box to type in, beside how its text was read. */
function Field({ field, entry, read, refusal, leftOut, onChange }: FieldProps): JSX.Element {
  const id = useId();
  const typed = read instanceof Error || leftOut ? null : read;
  const cells = typed && {
    rows: typed.rows.length,
    columns: typed.rows[0].length,
    values: typed.rows.flat(),
  };
  const decimal = typed?.commas === "decimal";
  return (
    <div class={field.shape === "number" ? "entry single" : "entry"}>
      <div class="row">
        <label for={id}>{field.label}</label>
        {typed?.commas && (
          <Chip
            aria-pressed={decimal}
            onClick={() => onChange({ ...entry, commas: decimal ? "separate" : "decimal" })}
          >
            Decimal commas
          </Chip>
        )}
        {field.shape === "matrix" && (
          <Chip
            aria-label={`Transpose ${field.label}`}
            aria-pressed={!!entry.transposed}
            onClick={() => onChange({ ...entry, transposed: !entry.transposed })}
          >
            Transpose
          </Chip>
        )}
      </div>
      <textarea
        id={id}
        rows={Math.min(6, entry.text.split("\n").length)}
        spellcheck={false}
        placeholder={field.ifEmpty}
        value={entry.text}
        onInput={({ currentTarget }) => onChange({ ...entry, text: currentTarget.value })}
      />
      {cells && (field.shape !== "number" || String(cells.values[0]) !== entry.text.trim()) && (
        <Numbers
          name={`${field.label}, as read`}
          cells={cells}
          most={[8, 12]}
          format={(value) => number(value, 6)}
          rowName={field.row ? (i) => `${field.row} ${i + 1}` : undefined}
        />
      )}
      {leftOut && <p class="hint">This example does not fit the rest, so it is left out.</p>}
      <ErrorText error={read instanceof Error ? read : refusal} />
    </div>
  );
}

interface ChoiceProps {
  spec: Spec;
  offered: unknown[];
  value: unknown;
  onChange(value: unknown): void;
}

function Choice({ spec, offered, value, onChange }: ChoiceProps): JSX.Element {
  if (spec.kind === "flag")
    return <Checkbox label={spec.label} checked={value === true} onChange={onChange} />;
  const options = spec.choices.filter(({ key }) => offered.includes(key));
  return (
    <div class="control-head">
      {spec.label}
      <Select name={spec.label} options={options} value={String(value)} onChange={onChange} />
    </div>
  );
}

function examples({ fields, choices }: Exercise): Form {
  return {
    entries: Object.fromEntries(fields.map(({ field, example }) => [field, { text: example }])),
    choices: Object.fromEntries(Object.entries(choices).map(([key, [first]]) => [key, first])),
  };
}

function holdsExample({ field, example }: ExerciseField, { entries }: Form): boolean {
  return example !== "" && entries[field].text === example && !entries[field].transposed;
}

function tryEntry(field: ExerciseField, entry: Entry): Typed | null | Error {
  try {
    return readEntry(field, entry);
  } catch (error) {
    return error as Error;
  }
}

/** An exercise from a textbook, with its whole solution beside it as it is typed. */
export function ExerciseTab({ session }: { session: Session }): JSX.Element {
  const context = useImport();
  const { entry, io } = context.labs[0];
  const { exercise, networks } = io;
  const note = `${entry.id}/exercise`;
  const example = useMemo(() => examples(exercise), []);
  const form = (notes.value[note] as Form | undefined) ?? example;
  const change = (next: Form | undefined): void => keepNote(note, next);

  const read = useMemo(
    () => exercise.fields.map((field) => tryEntry(field, form.entries[field.field])),
    [form],
  );
  const solve = async (leftOut: string[], signal: AbortSignal): Promise<Solved> => {
    const rows = exercise.fields.map(({ field }, k) => [
      field,
      leftOut.includes(field) ? undefined : (read[k] as Typed | null)?.rows,
    ]);
    const imported = exercise.open(Object.fromEntries(rows), form.choices);
    const start = {
      scene: findScene(session.lab, imported.scene),
      recipe: imported.recipe,
      data: imported.recipe.data,
      title,
    };
    return { imported, worked: await workOut(session.lab, io, start, signal) };
  };
  const { value: fitted, pending } = useAwaited(
    async (signal) => {
      if (read.some((typed) => typed instanceof Error)) return null;
      await new Promise((resolve) => setTimeout(resolve, pause));
      const leftovers = exercise.fields.filter((field) => holdsExample(field, form));
      return withoutMisfits(leftovers, (leftOut) => solve(leftOut, signal));
    },
    [read],
  );
  const { solved: value, refusal: error, leftOut = [] } = fitted ?? {};

  const culprit = exercise.fields.find(
    ({ field }) => field === (error as TrefoilError | undefined)?.field,
  );
  const described = useAwaited(() => session.runner.describe(networks[0]), []);
  const specs = described.value?.networks[networks[0]].params ?? [];
  return (
    <>
      <p class="hint">
        Type (1, 1, −1), [1 1; 0 1] or a row on each line. Fractions such as 1/4 and decimal commas
        such as 0,3 work too.
      </p>
      <div class="exercise">
        <div class="fields">
          {exercise.fields.map((field, k) => (
            <Field
              key={field.field}
              field={field}
              entry={form.entries[field.field]}
              read={read[k]}
              refusal={field === culprit ? error : undefined}
              leftOut={leftOut.includes(field.field)}
              onChange={(next) =>
                change({ ...form, entries: { ...form.entries, [field.field]: next } })
              }
            />
          ))}
          {specs
            .filter(({ key }) => key in form.choices)
            .map((spec) => (
              <Choice
                key={spec.key}
                spec={spec}
                offered={exercise.choices[spec.key]}
                value={form.choices[spec.key]}
                onChange={(chosen) =>
                  change({ ...form, choices: { ...form.choices, [spec.key]: chosen } })
                }
              />
            ))}
        </div>
        <div>
          <h3 class="eyebrow">Worked solution</h3>
          {value && <Solution worked={value.worked} />}
          {!culprit && <ErrorText error={error} />}
          {(culprit || fitted === null) && (
            <p class="hint">It follows once every field can be used.</p>
          )}
        </div>
      </div>
      <div class="row finish">
        <p>
          <LinkButton onClick={() => change(undefined)}>Back to the example</LinkButton>
        </p>
        <Action
          primary
          disabled={pending || !value}
          run={async () => value && show(context, entry, { ...value.imported, title, step: 0 })}
        >
          Step through it
        </Action>
      </div>
    </>
  );
}
