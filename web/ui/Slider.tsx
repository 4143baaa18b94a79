import { scaleLinear, scaleLog } from "d3-scale";
import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";

interface SliderProps {
  label: string;
  /** Shown after the label, such as a symbol. */
  extra?: ComponentChildren;
  help?: string;
  value: number;
  min: number;
  max: number;
  logarithmic?: boolean;
  whole?: boolean;
  /** Between the notches of a whole number. */
  step?: number;
  /** Gets NaN for typed text that is no number. `gesture` is the same object throughout a drag. */
  onChange(value: number, gesture?: object): void;
}

/** Short enough for the box: 0.00032 would be cut off. */
function brief(value: number): string {
  return value !== 0 && Math.abs(value) < 1e-3 ? value.toExponential() : String(value);
}

/** A slider with a box for typing an exact value, which may lie beyond the slider's ends. */
export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, logarithmic, whole, step = 1, onChange } = props;
  const gesture = useRef({});
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const notches = whole && !logarithmic ? Math.round((max - min) / step) : 100;
  const scale = (logarithmic ? scaleLog() : scaleLinear())
    .domain([min, max])
    .range([0, notches])
    .clamp(true);
  const valueAt = (notch: number): number =>
    whole
      ? step * Math.round(scale.invert(notch) / step)
      : Number(scale.invert(notch).toPrecision(logarithmic ? 2 : 3));
  const notch = Math.round(scale(Math.max(min, value))) || 0;
  const shown = Number.isNaN(value) ? "" : brief(whole ? value : Number(value.toPrecision(4)));

  const slide = (event: Event): void => {
    let to = (event.currentTarget as HTMLInputElement).valueAsNumber;
    // Neighboring notches may round to one value; an arrow key must still get past them.
    const way = Math.abs(to - notch) === 1 ? to - notch : 0;
    while (way && valueAt(to) === value && to > 0 && to < notches) to += way;
    onChange(valueAt(to), gesture.current);
  };
  const commit = (): void => {
    if (typed?.trim())
      onChange(Number(typed.replace("−", "-").replace(/,(?!\d{3}$)|(?<=^-?0),/, ".")));
    setTyped(null);
  };

  return (
    <div class="control" title={props.help}>
      <div class="control-head">
        <label for={id}>{label}</label>
        {props.extra}
        <input
          class="value"
          inputMode="decimal"
          aria-label={`${label}, exact value`}
          value={typed ?? shown}
          data-typing={typed ?? undefined}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={commit}
        />
      </div>
      <input
        id={id}
        type="range"
        min={0}
        max={notches}
        value={notch}
        aria-valuetext={shown}
        style={{ "--filled": notch / notches }}
        onInput={slide}
        onChange={() => {
          gesture.current = {};
        }}
      />
    </div>
  );
}
