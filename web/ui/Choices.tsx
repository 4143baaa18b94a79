import type { CSSProperties, JSX } from "preact";

export interface Option<Key = string> {
  key: Key;
  label: string;
}

interface ChoiceProps<Key extends string | number> {
  name?: string;
  /** Labels by key, or a list. A bare text in a list is its own key. */
  options: Record<Key, string> | readonly (Option<Key> | (Key & string))[];
  value: Key;
  onChange(key: NoInfer<Key>): void;
}

function listOf<Key extends string | number>(options: ChoiceProps<Key>["options"]): Option<Key>[] {
  if (!Array.isArray(options))
    return Object.entries(options).map(([key, label]) => ({ key: key as Key, label }));
  return options.map((option) =>
    typeof option === "string" ? { key: option, label: option } : option,
  );
}

/** Options whose keys are their positions. */
export const byIndex = (labels: string[]): Option<number>[] =>
  labels.map((label, key) => ({ key, label }));

/** A row of buttons, of which one is chosen. */
export function Segmented<Key extends string>(props: ChoiceProps<Key>): JSX.Element {
  const { name, options, value, onChange } = props;
  return (
    <fieldset class="segmented" aria-label={name}>
      {listOf(options).map(({ key, label }) => (
        <button key={key} type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

type SelectProps<Key extends string | number> = ChoiceProps<Key> & {
  id?: string;
  class?: string;
  style?: CSSProperties;
};

export function Select<Key extends string | number>(props: SelectProps<Key>): JSX.Element {
  const { name, options, onChange, ...rest } = props;
  const list = listOf(options);
  return (
    <select
      aria-label={name}
      {...rest}
      onChange={(event) => onChange(list[event.currentTarget.selectedIndex].key)}
    >
      {list.map(({ key, label }) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}

type CheckboxProps = { label: string; checked?: boolean; onChange(checked: boolean): void };

export function Checkbox({ label, checked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
