import type { JSX } from "preact";
import { Chip } from "./Button.tsx";
import { number } from "./format.ts";

interface PagerProps {
  /** Such as "Rows". */
  noun: string;
  first: number;
  count: number;
  total: number;
  onTurn(first: number): void;
}

/** Goes through a long list, `count` items at a time. */
export function Pager({ noun, first, count, total, onTurn }: PagerProps): JSX.Element {
  const button = (name: string, sign: string, to: number, able: boolean): JSX.Element => (
    <Chip
      aria-label={`${name} ${noun.toLowerCase()}`}
      aria-disabled={!able}
      onClick={() => able && onTurn(to)}
    >
      {sign}
    </Chip>
  );
  return (
    <p class="hint pager">
      {button("Earlier", "‹", Math.max(0, first - count), first > 0)}
      {noun} {number(first + 1)} to {number(Math.min(first + count, total))} of {number(total)}
      {button("Later", "›", first + count, first + count < total)}
    </p>
  );
}
