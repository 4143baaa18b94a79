import type { JSX } from "preact";

const solid = {
  play: "M8 4.5v15l12-7.5z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M6 6v12l9.5-6zM16.5 6h2v12h-2z",
  back: "M18 6v12l-9.5-6zM5.5 6h2v12h-2z",
};

const lined = {
  restart: "M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5",
  undo: "M9 6 5 10l4 4M5 10h9a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 6 4 4-4 4M19 10h-9a4.5 4.5 0 0 0 0 9h3",
  present: "M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4",
  compare: "M4 6h6.5v12H4zM13.5 6H20v12h-6.5z",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  close: "m7 7 10 10M17 7 7 17",
};

export type IconName = keyof typeof solid | keyof typeof lined;

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
  primary?: boolean;
}

export function IconButton({
  icon,
  label,
  onClick,
  disabled,
  primary,
}: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button icon${primary ? " primary" : ""}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true" class={icon in solid ? "solid" : "lined"}>
        <path d={{ ...solid, ...lined }[icon]} />
      </svg>
    </button>
  );
}
