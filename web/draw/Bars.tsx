import type { JSX } from "preact";
import { number } from "../ui/format.ts";
import { Figure } from "./Figure.tsx";
import type { Paint } from "./palette.ts";
import { fillBox, label, type Pen, segment, textWidth } from "./pen.ts";
import { type Axis, extent } from "./plot.ts";

export interface Bar {
  label: string;
  value: number;
  paint: Paint;
}

interface BarsProps {
  name: string;
  bars: Bar[];
  domain?: Axis["domain"];
  format?(value: number): string;
}

/** Labelled horizontal bars from zero, each with its number. */
export function Bars({ name, bars, domain, format = number }: BarsProps): JSX.Element {
  const draw = (pen: Pen): void => {
    const [low, high] = domain ?? extent([0, ...bars.map(({ value }) => value)]);
    const left = Math.min(
      pen.width * 0.45,
      Math.max(...bars.map((bar) => textWidth(pen, bar.label))) + 10,
    );
    const room = pen.width - left - pen.fontSize * 4.5;
    const x = (value: number): number =>
      left + (room * (Math.max(low, Math.min(high, value)) - low)) / (high - low);
    const pitch = pen.height / bars.length;
    bars.forEach((bar, i) => {
      const y = (i + 0.5) * pitch;
      label(pen, bar.label, { x: left - 8, y }, { align: "right", maxWidth: left - 8 });
      fillBox(pen, { x: left, y: y - pitch * 0.3, width: room, height: pitch * 0.6 }, "grid", 0.5);
      fillBox(
        pen,
        { x: x(0), y: y - pitch * 0.3, width: x(bar.value || 0) - x(0), height: pitch * 0.6 },
        bar.paint,
      );
      label(pen, format(bar.value), { x: pen.width, y }, { align: "right", paint: "ink" });
    });
    segment(pen, { x: x(0), y: 0 }, { x: x(0), y: pen.height }, { paint: "edge", width: 1 });
  };
  const description = `${bars.map((bar) => `${bar.label}: ${format(bar.value)}`).join("; ")}.`;
  return (
    <Figure
      name={name}
      description={description}
      height={bars.length * (bars.length > 6 ? 16 : 22)}
      draw={draw}
    />
  );
}
