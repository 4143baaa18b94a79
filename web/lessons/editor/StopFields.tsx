import "../../shell/share/share.css";
import "../lessons.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { toggled } from "../../data/arrays.ts";
import { Formula } from "../../draw/Formula.tsx";
import { faultIn } from "../../draw/typeset.tsx";
import { useSession, useShown } from "../../shell/hooks.ts";
import { presentationOf } from "../../shell/lab.ts";
import { useControlNames } from "../../shell/parts/Controls.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Checkbox } from "../../ui/Choices.tsx";
import { bareTex, most } from "../format.ts";
import { predictionAt } from "../prediction.ts";
import type { Question, QuestionKinds, Stop } from "../types.ts";

interface FieldProps {
  label: string;
  value?: string;
  longest: number;
  lines?: number;
  placeholder?: string;
  onInput(value: string): void;
}

export function Field(props: FieldProps): JSX.Element {
  const { label, value = "", longest, lines, placeholder, onInput } = props;
  const shared = {
    value,
    placeholder,
    maxLength: longest,
    onInput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class="field">
      <span>{label}</span>
      {lines ? <textarea rows={lines} {...shared} /> : <input {...shared} />}
    </label>
  );
}

/** The keys of the kinds that can be asked of the moment on screen. */
export function useAskable(kinds?: QuestionKinds): string[] {
  const { lab, moment, playback } = useSession();
  const now = playback.playing.value ? null : moment.value;
  const fits = async ([key, kind]: [string, QuestionKinds[string]]): Promise<string[]> =>
    now && (await predictionAt(kind, lab, now).catch(() => null)) ? [key] : [];
  const askable = async (): Promise<string[]> =>
    (await Promise.all(Object.entries(kinds ?? {}).map(fits))).flat();
  return useAwaited(askable, [kinds, now?.recipe, now?.step]).value ?? [];
}

/** The formula as students will see it, or what is wrong with it. */
function FormulaPreview({ formula }: { formula?: string }): JSX.Element | null {
  if (!formula) return null;
  const fault = faultIn(bareTex(formula));
  if (fault)
    return (
      <p class="caution" role="alert">
        This formula cannot be set. {fault}
      </p>
    );
  return (
    <p class="stop-formula">
      <Formula tex={bareTex(formula)} />
    </p>
  );
}

interface StopFieldsProps {
  stop: Stop;
  kinds?: QuestionKinds;
  /** The keys of those that can be asked of the moment on screen. */
  askable: string[];
  change(change: Partial<Stop>): void;
}

function QuestionFields({ stop, kinds = {}, askable, change }: StopFieldsProps): JSX.Element {
  const { question } = stop;
  // The wording survives a slip of the hand on "None".
  const [wording, setWording] = useState<Question>({});
  const set = (next: Question): void => change({ question: { ...(question ?? wording), ...next } });
  const choose = (key: string): void => {
    setWording(question ?? wording);
    if (key === "none") change({ question: undefined });
    else set({ kind: key === "open" ? undefined : key });
  };
  return (
    <>
      <label class="field">
        <span>Question</span>
        <select
          value={question ? (question.kind ?? "open") : "none"}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="none">None</option>
          {Object.entries(kinds).map(([key, { name }]) => (
            <option key={key} value={key} disabled={!askable.includes(key)}>
              {askable.includes(key) ? name : `${name} (not at this step)`}
            </option>
          ))}
          <option value="open">One of my own</option>
        </select>
      </label>
      {question && (
        <>
          <Field
            label="What to ask"
            value={question.ask}
            placeholder={question.kind && "Leave empty for Trefoil's wording"}
            longest={most.text}
            onInput={(ask) => set({ ask })}
          />
          <Field
            label="Shown with the answer"
            value={question.answer}
            placeholder={question.kind && "The engine gives the answer and its reason"}
            longest={most.text}
            lines={2}
            onInput={(answer) => set({ answer })}
          />
        </>
      )}
    </>
  );
}

function ControlChoice({ stop: { controls = [], tools }, change }: StopFieldsProps): JSX.Element {
  const { controls: groups, Tools } = presentationOf(useSession().lab, useShown().scene);
  const names = useControlNames([...groups.flatMap(({ keys }) => keys), ...controls]);
  const toggle = (key: string): void => change({ controls: toggled(controls, key) });
  return (
    <fieldset class="share-options">
      <legend>Settings to offer</legend>
      {[...names].map(([key, name]) => (
        <Checkbox
          key={key}
          label={name}
          checked={controls.includes(key)}
          onChange={() => toggle(key)}
        />
      ))}
      {Tools && (
        <Checkbox
          label="The scene's tools"
          checked={tools}
          onChange={(tools) => change({ tools })}
        />
      )}
    </fieldset>
  );
}

/** What a teacher writes for the moment on screen. Each keystroke is kept. */
export function StopFields(props: StopFieldsProps): JSX.Element {
  const { stop, change } = props;
  return (
    <div class="stop-fields">
      <Field
        label="Title"
        value={stop.title}
        longest={most.title}
        onInput={(title) => change({ title })}
      />
      <Field
        label="Note"
        value={stop.text}
        longest={most.text}
        lines={4}
        onInput={(text) => change({ text })}
      />
      <Field
        label="Formula in TeX, if any"
        value={stop.formula}
        longest={most.formula}
        onInput={(formula) => change({ formula: formula || undefined })}
      />
      <FormulaPreview formula={stop.formula} />
      <QuestionFields {...props} />
      <ControlChoice {...props} />
    </div>
  );
}
