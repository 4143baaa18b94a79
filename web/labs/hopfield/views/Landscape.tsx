import type { JSX } from "preact";
import { Figure } from "../../../draw/Figure.tsx";
import { useMemoryView } from "../run.ts";
import { useLandscape } from "./network/landscape.ts";
import { drawBare, drawParts } from "./network/parts.ts";

export function Landscape(): JSX.Element | null {
  const part = useLandscape(useMemoryView("setup"));
  if (!part) return null;
  return (
    <Figure
      name="Energy landscape"
      description={part.description}
      table={part.table}
      draw={(pen) => (pen.bare ? drawBare(pen, [part]) : drawParts(pen, [part], 1))}
      grab={part.turning?.grab}
      turn={part.turning?.turn}
      hover={part.turning && (() => "grab")}
    />
  );
}
