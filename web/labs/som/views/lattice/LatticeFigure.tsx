import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Figure, type FigureProps } from "../../../../draw/Figure.tsx";
import type { Drag } from "../../../../draw/gestures.ts";
import { inset, type Pen, type Point, wholeBox } from "../../../../draw/pen.ts";
import { colorBar, type Shading } from "../../../../draw/raster.ts";
import { useDisplaySetting } from "../../../../shell/hooks.ts";
import { type MapProps, type MapShown, useChosenUnit } from "../../run.ts";
import { useClusters, useFits, useFoundRows } from "../reading/hooks.tsx";
import { LatticeLayout } from "./layout.ts";

/** Units that a click or a drag selects. `pick` starts at one unit, and is then given each on the way. */
export interface Selecting {
  units: number[];
  pick(first: number): (unit: number) => void;
}

interface LatticeFigureProps
  extends MapProps,
    Pick<FigureProps<LatticeLayout[]>, "name" | "description" | "legend" | "table"> {
  /** Draws the lattice, once or several times. */
  draw(pen: Pen): LatticeLayout[];
  /** Whether it shows the outlines of the clusters, while the display setting `outlines` is on. */
  outlined?: boolean;
  selecting?: Selecting;
}

const mostMarked = 200;

/** The units of the rows that the search has found. */
function useFoundUnits(map: MapShown): number[] {
  const rows = useFoundRows(map);
  const fits = useFits(map, !!rows);
  return useMemo(() => {
    const units = new Set(fits && rows?.map((row) => fits.winners[row]));
    return [...units].filter((unit) => unit >= 0).slice(0, mostMarked);
  }, [rows, fits]);
}

/** Marks the winner and the chosen unit on each lattice. Pointing lights a unit; a click keeps it lit. */
export function LatticeFigure(props: LatticeFigureProps): JSX.Element {
  const { map, draw, outlined = false, selecting, ...figure } = props;
  const chosen = useChosenUnit(map);
  const [pinned, pin] = useDisplaySetting<number>("unit", -1);
  const [outlines] = useDisplaySetting<boolean>("outlines", false);
  const clusters = useClusters(map, outlined && outlines);
  const found = useFoundUnits(map);
  const { unit } = map.frame.event;
  const unitAt = (at: Point, lattices: LatticeLayout[]): number | null =>
    lattices.map((lattice) => lattice.unitAt(at)).find((found) => found !== null) ?? null;
  const select = (at: Point, lattices: LatticeLayout[]): Drag | undefined => {
    const first = unitAt(at, lattices);
    if (!selecting || first === null) return undefined;
    const pick = selecting.pick(first);
    pick(first);
    return (to) => pick(unitAt(to, lattices) ?? first);
  };
  return (
    <Figure<LatticeLayout[]>
      {...figure}
      draw={(pen) => {
        const lattices = draw(pen);
        for (const lattice of lattices) {
          if (clusters) lattice.borders(pen, clusters.found.clusters);
          if (unit !== null && !selecting && !pen.hidesStep)
            lattice.outline(pen, unit, { paint: "focus" });
          for (const one of selecting?.units ?? []) lattice.outline(pen, one, { paint: "ink" });
          for (const one of found) lattice.outline(pen, one, { paint: "input" });
          if (chosen !== null && !selecting) lattice.outline(pen, chosen, { paint: "ink" });
        }
        return lattices;
      }}
      hover={(at, lattices) => {
        map.pointer.value = at && unitAt(at, lattices);
        return map.pointer.value === null ? "" : "pointer";
      }}
      grab={select}
      click={(at, lattices) => {
        const clicked = unitAt(at, lattices) ?? -1;
        pin(clicked === pinned ? -1 : clicked);
        if (clicked === pinned) map.pointer.value = null;
      }}
    />
  );
}

export function plainLattice(pen: Pen, map: MapShown): LatticeLayout {
  return new LatticeLayout(map, inset(wholeBox(pen), 2));
}

/** A lattice with a color scale, beside it or under it, whichever leaves the lattice larger. */
export function scaledLattice(
  pen: Pen,
  map: MapShown,
  shading: Shading,
  words: [string, string],
): LatticeLayout {
  const room = plainLattice(pen, map);
  const whole = inset(wholeBox(pen), 2);
  const beside = new LatticeLayout(map, { ...whole, width: whole.width - pen.fontSize * 8.5 });
  const above = new LatticeLayout(map, { ...whole, height: whole.height - pen.fontSize * 2.8 });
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
