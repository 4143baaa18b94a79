import type { JSX } from "preact";
import { Figure, type FigureProps } from "../../../../draw/Figure.tsx";
import { inset, type Pen, type Point, wholeBox } from "../../../../draw/pen.ts";
import { colorBar, type Shading } from "../../../../draw/raster.ts";
import { useViewSetting } from "../../../../shell/hooks.ts";
import { type MapProps, type MapShown, useChosenUnit } from "../../run.ts";
import { Sheet } from "./layout.ts";

interface SheetFigureProps
  extends MapProps,
    Pick<FigureProps<Sheet[]>, "name" | "description" | "legend" | "table"> {
  /** Draws the lattice, once or several times. */
  draw(pen: Pen): Sheet[];
}

/** Marks the winner and the chosen unit on each sheet. Pointing lights a unit; a click keeps it lit. */
export function SheetFigure({ map, draw, ...figure }: SheetFigureProps): JSX.Element {
  const chosen = useChosenUnit(map);
  const [pinned, pin] = useViewSetting<number>("unit", -1);
  const { unit } = map.frame.event;
  const unitAt = (at: Point, sheets: Sheet[]): number | null =>
    sheets.map((sheet) => sheet.unitAt(at)).find((found) => found !== null) ?? null;
  return (
    <Figure<Sheet[]>
      {...figure}
      draw={(pen) => {
        const sheets = draw(pen);
        for (const sheet of sheets) {
          if (unit !== null) sheet.outline(pen, unit, { paint: "focus" });
          if (chosen !== null) sheet.outline(pen, chosen, { paint: "ink" });
        }
        return sheets;
      }}
      hover={(at, sheets) => {
        map.pointer.value = at && unitAt(at, sheets);
        return map.pointer.value === null ? "" : "pointer";
      }}
      click={(at, sheets) => {
        const clicked = unitAt(at, sheets) ?? -1;
        pin(clicked === pinned ? -1 : clicked);
        if (clicked === pinned) map.pointer.value = null;
      }}
    />
  );
}

export function plainSheet(pen: Pen, map: MapShown): Sheet {
  return new Sheet(map, inset(wholeBox(pen), 2));
}

/** A sheet with a color scale, beside it or under it, whichever leaves the sheet larger. */
export function scaledSheet(
  pen: Pen,
  map: MapShown,
  shading: Shading,
  words: [string, string],
): Sheet {
  const room = plainSheet(pen, map);
  const whole = inset(wholeBox(pen), 2);
  const beside = new Sheet(map, { ...whole, width: whole.width - pen.fontSize * 8.5 });
  const above = new Sheet(map, { ...whole, height: whole.height - pen.fontSize * 2.8 });
  if (beside.pitch >= above.pitch && room.box.height > 50) {
    const { x, y, width, height } = beside.box;
    colorBar(pen, { x: x + width + 12, y, width: 9, height }, shading, words);
    return beside;
  }
  const { y, height } = above.box;
  const width = Math.min(whole.width, Math.max(above.box.width, 200));
  colorBar(
    pen,
    { x: (pen.width - width) / 2, y: y + height + 8, width, height: 8 },
    shading,
    words,
  );
  return above;
}
