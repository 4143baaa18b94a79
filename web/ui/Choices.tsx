import type { JSX } from "preact";

export interface Option<Key extends string = string> {
  key: Key;
  label: string;
}

interface SegmentedProps<Key extends string> {
  name: string;
  options: readonly Option<Key>[];
  value: Key;
  onChange(key: NoInfer<Key>): void;
}

/** A row of buttons, of which one is chosen. */
export function Segmented<Key extends string>({
  name,
  options,
  value,
  onChange,
}: SegmentedProps<Key>): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={name}>
      {options.map(({ key, label }) => (
        <button key={key} type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
