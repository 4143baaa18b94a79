import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface WholeNumberProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

/** A box for a number from 1 to `most`. The browser says what is wrong with any other. */
export function WholeNumber({ label, value, most, onChange }: WholeNumberProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // Only a new value replaces the text, so that other changes of the page spare a half-typed number.
  useLayoutEffect(() => {
    (input.current as HTMLInputElement).valueAsNumber = value;
  }, [value]);
  return (
    <label class="whole-number">
      {label}
      <input
        type="number"
        inputMode="numeric"
        required
        min={1}
        max={most}
        ref={input}
        onChange={({ currentTarget: box }) => box.reportValidity() && onChange(box.valueAsNumber)}
      />
    </label>
  );
}
