import type { JSX } from "preact";

interface WholeNumberProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

/** A box for a number from 1 to `most`. The browser says what is wrong with any other. */
export function WholeNumber({ label, value, most, onChange }: WholeNumberProps): JSX.Element {
  return (
    <label class="whole-number">
      {label}
      <input
        type="number"
        inputMode="numeric"
        required
        min={1}
        max={most}
        value={value}
        onChange={({ currentTarget: box }) => box.reportValidity() && onChange(box.valueAsNumber)}
      />
    </label>
  );
}
