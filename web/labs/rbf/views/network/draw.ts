// The network from left to right: the input, the hidden neurons, their weighted wires and the sum.
import { cell } from "../../../../data/arrays.ts";
import {
  alongWire,
  glow,
  neuron,
  partTitle,
  pulse,
  roundedBox,
  wire,
} from "../../../../draw/network.ts";
import type { Paint } from "../../../../draw/palette.ts";
import {
  arrow,
  type Box,
  clamped,
  clipped,
  dot,
  fitted,
  inset,
  label,
  mark,
  marks,
  middle,
  type Pen,
  type Point,
  segment,
  stroke,
  strokeBox,
  textWidth,
} from "../../../../draw/pen.ts";
import { extent } from "../../../../draw/plot.ts";
import { heatMap } from "../../../../draw/raster.ts";
import type { Drawn } from "../../../../draw/terrain/terrain.ts";
import { counted, fixed, number } from "../../../../ui/format.ts";
import { rowOf } from "../../../../worker/protocol.ts";
import { drawBump, onBump, peakOf } from "./bump.ts";
import { type Layout, layoutOf } from "./layout.ts";
import {
  centerOnFloor,
  className,
  firing,
  inputNames,
  type NetworkState,
  onFloor,
  rowOnFloor,
  signed,
  signPaints,
  sumText,
  targetLevel,
  unitCountOf,
} from "./state.ts";
import { drawSurface } from "./surface.ts";

export interface NetworkPlaces extends Layout {
  drawn: Drawn;
}

type Tile = Layout["tiles"][number];

const inPanel = (box: Box, { x, y }: Point): Point => ({
  x: box.x + x * box.width,
  y: box.y + (1 - y) * box.height,
});

/** The neuron under the pointer, or else the most active. */
const isFocus = ({ pointed }: NetworkState, tile: Tile): boolean =>
  pointed === undefined ? tile.rank === 0 : tile.unit === pointed;

const strength = ({ activation }: Tile): number => Math.min(1, Math.abs(activation));

function drawClassKey(pen: Pen, { data }: NetworkState, from: Point, width: number): void {
  let x = from.x;
  for (let k = 0; k < data.classes.length; k++) {
    const name = data.classes.length > 2 ? data.classes[k] : className(data, k);
    const needed = textWidth(pen, name) + 13;
    if (x + needed > from.x + width) {
      label(pen, "…", { x, y: from.y }, { align: "left" });
      return;
    }
    dot(pen, { x: x + 5, y: from.y }, { paint: k, size: 4 });
    label(pen, name, { x: x + 13, y: from.y }, { align: "left", paint: "ink" });
    x += needed + 9;
  }
}

/** The rows from above, the centers among them, and the probe. */
function drawPanel(pen: Pen, state: NetworkState, layout: Layout, box: Box): void {
  const { data, view, floor, output } = state;
  const level = targetLevel(data, output);
  const row = (i: number): Point => {
    const shares = rowOnFloor(state, i);
    if (data.names.length > 1) return inPanel(box, shares);
    return inPanel(box, { ...shares, y: 0.5 + 0.4 * level(cell(data.targets, i, output)) });
  };
  roundedBox(pen, box, 12, "page", "grid");
  const size = data.rows.length <= 30 ? 4 : data.rows.length <= 400 ? box.width / 110 + 0.4 : 1.2;
  const stride = Math.ceil(data.rows.length / 700) | 1;
  clipped(pen, box, () => {
    for (const paint of new Set(data.classOf ?? [-1])) {
      const ofClass = (i: number): Point | null =>
        i % stride === 0 && (data.classOf?.[i] ?? -1) === paint ? row(i) : null;
      marks(pen, data.rows.length, ofClass, { paint, size });
    }
    for (const tile of layout.tiles) {
      const at = inPanel(box, centerOnFloor(state, tile.unit));
      const paint = isFocus(state, tile) ? "focus" : "unit";
      dot(pen, at, { paint: "card", size: size + 3, opacity: 0.8 });
      dot(pen, at, { paint, size: size + 2, hollow: true });
    }
  });
  const probe = clamped(inPanel(box, onFloor(floor, view.place[0], view.place[1])), box);
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  if (layout.wide && layout.inputs.length === 2 && data.names.length === 2) {
    const [up, across] = layout.inputs;
    const guide = { paint: "input", width: 1, dash: [3, 3] } satisfies Parameters<
      typeof segment
    >[3];
    segment(pen, probe, { x: right, y: probe.y }, guide);
    segment(pen, probe, { x: probe.x, y: bottom }, guide);
    wire(
      pen,
      { x: right, y: probe.y },
      { x: up.x - layout.inputRadius, y: up.y },
      { fill: "input", width: 1.25 },
    );
    stroke(pen, { paint: "input", width: 1.25 }, (context) => {
      context.moveTo(probe.x, bottom);
      context.bezierCurveTo(probe.x, bottom + 36, across.x, bottom + 44, across.x, across.y);
    });
  }
  glow(pen, probe, 18, "input");
  mark(pen, probe, { paint: "input", size: layout.wide ? 6.5 : 5 });
  const keyY = layout.wide ? box.y - 1.3 * pen.fontSize : bottom + pen.fontSize;
  drawClassKey(
    pen,
    state,
    { x: box.x, y: keyY },
    box.width + (layout.wide || state.pictures ? -10 : 14),
  );
}

/** Signals travel only while something happens, and more of them on a busier wire. */
function drawPulses(
  pen: Pen,
  { time }: NetworkState,
  from: Point,
  to: Point,
  count: number,
  paint: Paint,
): void {
  for (let k = 0; time !== undefined && k < count; k++)
    pulse(
      pen,
      alongWire(from, to, (0.7 * time + k / count) % 1),
      paint,
      pen.width > 900 ? 3 : 2.25,
    );
}

function drawWires(
  pen: Pen,
  state: NetworkState,
  { tiles, inputs, inputRadius, sum }: Layout,
): void {
  const paints = signPaints(state);
  const heaviest = Math.max(
    state.data.classOf ? 1.5 : 1e-300,
    ...tiles.map(({ weight = 0 }) => Math.abs(weight)),
  );
  const thickest = Math.min(10, pen.width / 70);
  tiles.forEach((tile, k) => {
    const { y } = middle(tile);
    const [active, focus] = [strength(tile), isFocus(state, tile)];
    for (const input of inputs) {
      const [from, to] = [
        { x: input.x + inputRadius, y: input.y },
        { x: tile.x, y },
      ];
      wire(pen, from, to, {
        fill: "input",
        width: 0.75 + active,
        opacity: (0.25 + 0.7 * active) / Math.max(1, inputs.length / 1.8),
      });
      drawPulses(pen, state, from, to, Number(focus), "input");
    }
    const from = { x: tile.x + tile.width, y };
    const to = {
      x: sum.x - sum.radius / 2,
      y: sum.y + ((k + 0.5) / tiles.length - 0.5) * sum.radius,
    };
    if (tile.weight === undefined) {
      wire(pen, from, to, { fill: "edge", width: 1 });
      return;
    }
    const paint = paints[Number(tile.weight < 0)];
    const dimmed = state.pointed !== undefined && !focus;
    wire(pen, from, to, {
      fill: focus ? "focus" : "unit",
      to: paint,
      width: 1 + (thickest * Math.abs(tile.weight)) / heaviest,
      opacity: dimmed ? 0.15 : tile.unit === state.pointed ? 1 : 0.33 + 0.67 * active,
    });
    drawPulses(pen, state, from, to, Math.round(3 * active + 0.3), paint);
  });
}

function drawPicture(
  pen: Pen,
  [rows, columns]: number[],
  values: ArrayLike<number>,
  room: Box,
  paint: Paint,
): void {
  const box = fitted(room, columns / rows);
  heatMap(pen, { rows, columns, values }, box, { ramp: "ink", domain: extent(Array.from(values)) });
  strokeBox(pen, box, { paint, width: paint === "input" ? 2 : 1 });
}

function drawTile(pen: Pen, state: NetworkState, tile: Tile): void {
  const { context, colors } = pen;
  const { view, floor, levels } = state;
  const focus = isFocus(state, tile);
  const paint = focus ? "focus" : "unit";
  const [active, radius] = [strength(tile), Math.min(22, tile.height / 2.4)];
  const outline = (width: number, opacity: number): void =>
    stroke(pen, { paint, width, opacity }, () =>
      context.roundRect(tile.x, tile.y, tile.width, tile.height, radius),
    );
  for (let k = 1; active > 0.1 && k <= 4; k++) outline((k * tile.height) / 10, 0.07 * active);
  roundedBox(pen, tile, radius, "card", "card");
  drawBump(pen, tile, tile.unit, { ...levels, values: tile.bump }, colors[paint]);
  outline(focus ? 2.25 : 1 + active, focus ? 1 : 0.28 + 0.72 * active);
  pen.spots.push({ ...middle(tile), role: paint, size: tile.height / 2 - 4 });
  const probe = onBump(
    tile,
    onFloor(floor, view.place[0], view.place[1]),
    tile.activation / peakOf(tile.bump),
  );
  dot(pen, clamped(probe, tile), {
    paint: "card",
    shape: "diamond",
    size: tile.height / 26 + 1.75,
  });
  dot(pen, clamped(probe, tile), { paint: "input", size: tile.height / 26 + 0.75 });
  if (state.pictures) {
    const side = Math.min(tile.height - 4, tile.width / 2);
    const room = {
      x: tile.x - 0.75 * side,
      y: middle(tile).y - side / 2,
      width: side,
      height: side,
    };
    drawPicture(pen, state.pictures.shape, rowOf(state.pictures.centers, tile.unit), room, paint);
  }
  if (pen.bare) return;
  const end = { x: tile.x + tile.width, y: middle(tile).y };
  if (tile.weight !== undefined) {
    dot(pen, end, {
      paint: signPaints(state)[Number(tile.weight < 0)],
      shape: "circle",
      size: 6.5,
    });
    label(pen, tile.weight < 0 ? "−" : "+", end, { paint: "card", bold: true });
  }
  if (!focus && (active < 0.095 || tile.rank >= pen.width / 220 - 1.3)) return;
  const product =
    tile.unit === state.pointed && tile.weight !== undefined ? ` × ${signed(tile.weight)}` : "";
  const style = {
    paint,
    bold: true,
    halo: true,
    align: "left",
    scale: pen.width > 900 ? 1.1 : 1,
  } as const;
  label(
    pen,
    firing(tile.activation) + product,
    { x: end.x + 9, y: end.y - 1.15 * pen.fontSize },
    style,
  );
}

function drawInputs(
  pen: Pen,
  { data, view, pictures }: NetworkState,
  { inputs, inputRadius }: Layout,
): void {
  if (pictures) {
    const room = inset({ ...inputs[0], width: 0, height: 0 }, -inputRadius);
    drawPicture(pen, pictures.shape, view.input, room, "input");
    return;
  }
  const names = inputNames(data);
  const em = pen.fontSize;
  for (const at of inputs) {
    const value = view.input[at.index];
    const text = Math.abs(value) < 10 ? fixed(value) : number(value);
    glow(pen, at, 1.6 * inputRadius, "input", 0.7);
    neuron(pen, at, inputRadius, "input", text.length > 6 ? number(value, 1) : text);
    const maxWidth = Math.min(2 * at.x, 7.5 * em);
    label(
      pen,
      names[at.index],
      { x: at.x, y: at.y - inputRadius - 0.85 * em },
      { paint: "input", halo: true, maxWidth },
    );
  }
  const last = inputs[inputs.length - 1];
  if (!pen.bare && inputs.length < names.length)
    label(
      pen,
      `+${names.length - inputs.length}`,
      { x: last.x, y: last.y + inputRadius + em },
      { paint: "input", bold: true },
    );
}

function drawSum(pen: Pen, state: NetworkState, { sum, wide, surface }: Layout): void {
  const { view, data } = state;
  const paint = view.weights ? "output" : "data";
  if (view.weights) glow(pen, sum, 1.6 * sum.radius, paint, 0.7);
  if (wide)
    arrow(
      pen,
      sum,
      { x: Math.min(surface.x, sum.x + 2 * sum.radius), y: sum.y },
      { paint, width: 2.5 },
    );
  neuron(pen, sum, sum.radius, paint, view.weights ? sumText(state) : "?");
  if (pen.bare) return;
  const em = pen.fontSize;
  const name =
    view.answer !== undefined && data.classes.length > 2
      ? `sum for ${data.classes[view.answer]}`
      : "sum";
  const direct =
    Math.abs(view.direct) > 1e-9 * (1 + Math.abs(view.sum))
      ? `${state.linear ? "linear part" : "bias"} ${signed(view.direct)}`
      : "";
  const at = wide
    ? { x: sum.x, y: sum.y + sum.radius + 1.2 * em }
    : { x: sum.x + sum.radius + 8, y: sum.y - (direct ? 0.65 * em : 0) };
  const style = {
    align: wide ? "center" : "left",
    halo: true,
    scale: wide ? 1.1 : 1,
    maxWidth: 11 * em,
  } as const;
  label(pen, name, at, { ...style, paint: view.weights ? "output" : "muted" });
  label(pen, direct, { ...at, y: at.y + 1.3 * em }, { ...style, paint: "bias" });
}

function surfaceWords({ data, view, output }: NetworkState): string {
  const slice = data.variances ? "A slice through this row: " : "";
  let words = "all the bumps, weighted and added up.";
  if (!view.weights) words = "no weights yet, only the bumps.";
  else if (data.classes.length > 2) words = "how far the best class leads.";
  else if (slice || data.targetNames.length > 2)
    words = data.classOf ? "the sum." : `${data.targetNames[output]}.`;
  return slice ? slice + words : words[0].toUpperCase() + words.slice(1);
}

function drawTitles(pen: Pen, state: NetworkState, { titles, tiles, wide }: Layout): void {
  const units = unitCountOf(state);
  const roomy = pen.width > 500;
  const folded = tiles.length < units;
  const hidden = counted(units, roomy ? "hidden neuron" : "neuron");
  const { variances } = state.data;
  const parts: [Paint, string, string][] = [
    [
      "input",
      "Input",
      variances ? "Projected. Pick a row." : wide ? "Drag the orange point." : "Drag the point.",
    ],
    folded
      ? ["unit", `${tiles.length} of ${hidden}`, "The most active are shown."]
      : [
          "unit",
          hidden,
          `${units > 1 ? "Each" : "It"} ${state.local ? "fires near its own spot" : "answers by distance"}.`,
        ],
    ["output", variances && !roomy ? "Output, in a slice" : "Output", surfaceWords(state)],
  ];
  parts.forEach(([paint, title, line], k) => {
    const at = { x: titles[k], y: 4, width: titles[k + 1] - titles[k] - 6 };
    partTitle(pen, at, paint, title, roomy ? line : undefined);
  });
}

/** What the wires mean, in the corners that they leave free. */
function drawWireKey(pen: Pen, state: NetworkState, { tiles, sum, surface }: Layout): void {
  const [up, down] = signPaints(state);
  const x = tiles[0].x + tiles[0].width * 0.35 + (sum.x - tiles[0].x) * 0.55;
  const style = { align: "left", scale: 1.1, halo: true } as const;
  const lines: [Paint, string, number][] = [
    [up, "+ raises a hill", surface.y - pen.fontSize],
    [down, "− digs a hollow", surface.y + 0.5 * pen.fontSize],
  ];
  for (const [paint, words, y] of lines) {
    dot(pen, { x: x + 6, y }, { paint, shape: "circle", size: 6.5 });
    label(pen, words[0], { x: x + 6, y }, { paint: "card", bold: true });
    label(pen, words.slice(2), { x: x + 18, y }, { ...style, paint: "ink" });
  }
  label(pen, "thicker: more weight", { x, y: surface.y + 2 * pen.fontSize }, style);
}

export function drawNetwork(pen: Pen, state: NetworkState): NetworkPlaces {
  const layout = layoutOf(pen, state);
  const { panel, tiles } = layout;
  const drawn = drawSurface(pen, state, layout);
  drawWires(pen, state, layout);
  if (panel) drawPanel(pen, state, layout, panel);
  for (const tile of tiles.toSorted((a, b) => b.rank - a.rank)) drawTile(pen, state, tile);
  drawInputs(pen, state, layout);
  drawSum(pen, state, layout);
  if (!pen.bare) drawTitles(pen, state, layout);
  if (layout.wide && state.view.weights && pen.width > 1100) drawWireKey(pen, state, layout);
  const onSurface = ({ x, y }: Point): Point =>
    drawn.on(2 * x - 1, state.floor.depth * (2 * y - 1));
  pen.places = {
    item: (j) => onSurface(centerOnFloor(state, j)),
    point: (at) => onSurface(onFloor(state.floor, at[0], at[1])),
  };
  return { ...layout, drawn };
}
