import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Choice } from "./exercise.ts";

export interface EntryProps {
  name: string;
  text: string;
  /** The last check's finding, until the entry is changed. */
  right?: boolean;
  /** The id of the message that says what is wrong. */
  message?: string;
  onChange(text: string): void;
}

function Mark({ right }: { right?: boolean }): JSX.Element | null {
  if (right === undefined) return null;
  return (
    <span
      class={right ? "tick right" : "tick wrong"}
      role="img"
      aria-label={right ? "Right" : "Wrong"}
    >
      {right ? "✓" : "×"}
    </span>
  );
}

function negated(text: string): string {
  const [, sign, rest] = /^\s*([-−+]?)(.*)$/s.exec(text) as RegExpExecArray;
  return sign === "" || sign === "+" ? `−${rest}` : rest;
}

/** A box for a number. A phone's decimal keypad has no minus sign, so a key for it appears at the end of the row. */
export function NumberEntry({
  name,
  text,
  right,
  message,
  signed,
  onChange,
}: EntryProps & { signed: boolean }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const keepFocus = (event: Event): void => event.preventDefault();
  return (
    <>
      <input
        ref={box}
        name={name}
        aria-label={name}
        aria-invalid={right === false}
        aria-describedby={message}
        inputMode="decimal"
        enterKeyHint="next"
        autoComplete="off"
        spellcheck={false}
        maxLength={40}
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <Mark right={right} />
      {signed && (
        <button
          type="button"
          class="sign-key"
          aria-label="Change the sign"
          tabIndex={-1}
          onMouseDown={keepFocus}
          onClick={() => {
            onChange(negated(text));
            box.current?.focus();
          }}
        >
          +/−
        </button>
      )}
    </>
  );
}

export function ChoiceEntry({
  name,
  text,
  right,
  message,
  choices,
  onChange,
}: EntryProps & { choices: Choice[] }): JSX.Element {
  return (
    <div
      class="choices"
      role="radiogroup"
      aria-label={name}
      aria-invalid={right === false}
      aria-describedby={message}
    >
      {choices.map(({ value, label }) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            checked={text === String(value)}
            onChange={() => onChange(String(value))}
          />
          {label}
        </label>
      ))}
      <Mark right={right} />
    </div>
  );
}
