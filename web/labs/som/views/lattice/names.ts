// The rows' names on the lattice: in their cells, or above and below a chain.
import { colorOf } from "../../../../draw/palette.ts";
import { inset, label, type Pen, segment, textWidth, wholeBox } from "../../../../draw/pen.ts";
import type { MapShown } from "../../run.ts";
import { LatticeLayout } from "./layout.ts";

/** A unit's rows: how many, and the names of the first few. The first `found` were searched for. */
export interface Names {
  count: number;
  names: string[];
  found: number;
}

/** In font sizes. */
export const lineHeight = 1.15;
/** The share of a hexagon's pitch, from top to bottom, that is nearly as wide as the hexagon. */
export const hexagonRoom = 0.8;

const styleOf = (found: boolean) => ({ paint: found ? "input" : "ink", bold: found }) as const;

/** A name to a line where they all fit so, and else as many as fit on each, then "+4". */
function linesOf(pen: Pen, { count, names }: Names, most: number, width: number): string[] {
  if (count <= most) return names;
  const lines: string[] = [];
  let placed = 0;
  for (const name of names) {
    const joined = `${lines.at(-1)}, ${name}`;
    if (lines.length > 0 && textWidth(pen, joined) <= width) lines[lines.length - 1] = joined;
    else if (lines.length < most) lines.push(name);
    else break;
    placed++;
  }
  if (placed === count) return lines;
  const kept = Math.max(0, most - 1);
  return [...names.slice(0, kept), most > 1 ? `+${count - kept}` : String(count)];
}

function drawInCells(pen: Pen, lattice: LatticeLayout, all: Names[]): void {
  const line = lineHeight * pen.fontSize;
  const room = lattice.rise * (lattice.hexagonal ? hexagonRoom : 0.98);
  const [most, maxWidth] = [Math.floor(room / line), lattice.pitch - 5];
  all.forEach((names, unit) => {
    if (names.count === 0 || most === 0 || maxWidth < pen.fontSize) return;
    const { x, y } = lattice.center(unit);
    const lines =
      maxWidth < 3 * pen.fontSize ? [String(names.count)] : linesOf(pen, names, most, maxWidth);
    lines.forEach((text, i) => {
      const at = { x, y: y + (i - (lines.length - 1) / 2) * line };
      label(pen, text, at, { ...styleOf(i < names.found), maxWidth });
    });
  });
}

/** The places nearest to `wanted` that keep `gap` apart, between `low` and `high`. */
function spread(wanted: number[], gap: number, low: number, high: number): number[] {
  const pushed = (places: number[], start: number): number[] => {
    let least = start;
    return places.map((place) => {
      least = Math.max(least, place) + gap;
      return least - gap;
    });
  };
  const mirrored = (places: number[]): number[] => places.map((place) => -place).reverse();
  const back = (places: number[]): number[] => mirrored(pushed(mirrored(places), -high));
  const [a, b] = [back(pushed(wanted, low)), pushed(back(wanted), low)];
  return a.map((place, i) => (place + b[i]) / 2);
}

/** Upright names, by turns above and below, each on a thread to its unit. */
function drawAlongChain(pen: Pen, lattice: LatticeLayout, all: Names[]): void {
  const { box } = lattice;
  const gap = lineHeight * pen.fontSize;
  const fit = 2 * Math.floor(pen.width / gap - 1);
  const single = all.flatMap(({ names, found }, unit) =>
    names.map((text, i) => ({ unit, text, found: i < found })),
  );
  const joined = all.flatMap(({ names, count, found }, unit) => {
    const text = count > 2 ? `${names[0]} +${count - 1}` : names.join(", ");
    return count > 0 ? { unit, text, found: found > 0 } : [];
  });
  const everyone = all.reduce((sum, { count }) => sum + count, 0) <= Math.min(fit, single.length);
  const stride = Math.ceil(joined.length / fit);
  const labels = everyone ? single : joined.filter((_, i) => i % stride === 0);
  for (const way of [-1, 1]) {
    const side = labels.filter((_, i) => i % 2 === (way + 1) / 2);
    const wanted = side.map(({ unit }) => lattice.center(unit).x);
    const edge = way < 0 ? box.y : box.y + box.height;
    const y = edge + way * 20;
    spread(wanted, gap, gap / 2, pen.width - gap / 2).forEach((x, i) => {
      segment(pen, { x: wanted[i], y: edge }, { x, y }, { paint: "edge", width: 1 });
      label(
        pen,
        side[i].text,
        { x, y: y + 3 * way },
        {
          ...styleOf(side[i].found),
          ...{ upright: true, align: way < 0 ? "left" : "right", maxWidth: box.y - 24 },
        },
      );
    });
  }
}

/** Whether the names stand above and below a chain, since its cells are too narrow for them. */
export const alongChain = ({ params }: MapShown): boolean =>
  params.rows === 1 && params.columns > 6;

export function drawNames(
  pen: Pen,
  map: MapShown,
  all: Names[],
  clusters?: Float64Array,
): LatticeLayout {
  const room = inset(wholeBox(pen), 2);
  const strip = alongChain(map) ? inset(room, 0, room.height / 2 - 12) : room;
  const lattice = new LatticeLayout(map, strip, true);
  pen.context.globalAlpha = 0.2;
  lattice.fill(pen, (unit) => colorOf(pen.colors, clusters?.[unit] ?? -1));
  pen.context.globalAlpha = 1;
  (alongChain(map) ? drawAlongChain : drawInCells)(pen, lattice, all);
  return lattice;
}
