import { times } from "../../../../data/arrays.ts";
import type { Box, Pen, Point } from "../../../../draw/pen.ts";
import { type NetworkState, type Neuron, unitCountOf } from "./state.ts";

export interface Layout {
  /** Wide: everything in one line. Otherwise the sum stands above the surface, and a phone has no panel. */
  wide: boolean;
  /** The left edges of the three titles, and the right edge of the last. */
  titles: number[];
  /** The data seen from above. */
  panel?: Box;
  inputs: (Point & { index: number })[];
  inputRadius: number;
  tiles: (Box & Neuron)[];
  sum: Point & { radius: number };
  surface: Box;
}

/** Shares of the width. */
const columns = {
  wide: { panel: 0.155, inputs: 0.205, tiles: [0.285, 0.078], sum: 0.487, surface: 0.54 },
  medium: { panel: 0.18, inputs: 0.075, tiles: [0.225, 0.115], sum: 0.53, surface: 0.43 },
  narrow: { panel: 0, inputs: 0.06, tiles: [0.17, 0.145], sum: 0.54, surface: 0.385 },
  bare: { panel: 0, inputs: 0.04, tiles: [0.125, 0.135], sum: 0.385, surface: 0.425 },
};

export function layoutOf(pen: Pen, state: NetworkState): Layout {
  const { data, floor, neurons } = state;
  const { width, height, fontSize: em } = pen;
  const wide = !pen.bare && width > 1.85 * height && width > 760;
  const at = columns[pen.bare ? "bare" : wide ? "wide" : width > 500 ? "medium" : "narrow"];
  const margin = wide ? 0.015 * width : 2;
  const top = pen.bare ? 4 : em * (width > 900 ? 4.4 : width > 500 ? 3.2 : 1.8);
  const room = Math.max(1, height - top - 6);
  const middle = top + room / 2;

  const fitting = Math.max(1, Math.floor(room / (pen.bare ? 20 : 2.3 * em)));
  const most =
    unitCountOf(state) <= Math.min(fitting, neurons.length) ? fitting : Math.min(fitting, 8);
  const shown = neurons.filter(({ rank }) => rank < most);
  // A few neurons have the room to be larger.
  const growth = pen.bare || width <= 500 ? 1 : shown.length <= 4 ? 1.25 : 1;
  const tileWidth = at.tiles[1] * width * growth;
  const pitch = Math.min(room / shown.length, tileWidth * 0.85);
  const tileHeight = Math.min(pitch - Math.min(6, pitch / 9), tileWidth * 0.62);
  const tiles = shown.map((neuron, k) => ({
    ...neuron,
    x: at.tiles[0] * width - (tileWidth - at.tiles[1] * width) / 4,
    y: middle + (k - (shown.length - 1) / 2) * pitch - tileHeight / 2,
    width: tileWidth,
    height: tileHeight,
  }));

  const panelHeight = at.panel * width * Math.max(0.72, floor.depth);
  const panelTop = wide ? middle - panelHeight / 2 : top + 6;
  const hasPanel = at.panel > 0 && (wide || room > 2.6 * panelHeight);
  const panel = { x: margin, y: panelTop, width: at.panel * width, height: panelHeight };
  const ballRadius = pen.bare ? width / 42 : Math.max(1.5 * em, Math.min(2 * em, width / 55));
  const inputRadius = state.pictures ? Math.min(3 * em, at.inputs * width - 3) : ballRadius;
  const inputTop = hasPanel && !wide ? panelTop + panelHeight + 2.5 * em : top;
  const inputPitch = 2 * inputRadius + (pen.bare ? 10 : 1.9 * em);
  const inputRoom = height - inputTop - 2 * em;
  const count = Math.max(
    1,
    Math.min(state.pictures ? 1 : data.names.length, 6, Math.floor(inputRoom / inputPitch)),
  );
  const inputMiddle = Math.max(middle, inputTop + (count * inputPitch) / 2 + em);
  const inputs = times(count, (k) => ({
    // As on the panel, "up" is above "across".
    index: data.names.length === 2 && count === 2 ? 1 - k : k,
    x: at.inputs * width,
    y: inputMiddle + (k - (count - 1) / 2) * inputPitch * (count === 2 ? 1.3 : 1),
  }));

  const inLine = wide || pen.bare;
  const radius = pen.bare ? width / 30 : Math.max(1.8 * em, Math.min(2.6 * em, width / 28));
  const left = at.surface * width;
  // Where the sum stands above the surface, the two share the height that is left over.
  const spare = Math.max(0, room - 2 * radius - 4 * em - 0.85 * (width - left));
  const sum = { x: at.sum * width, y: inLine ? middle : top + 0.55 * spare + radius + em, radius };
  const surfaceTop = pen.bare ? 0 : wide ? top + 2.2 * em : sum.y + radius + 0.5 * em;
  return {
    wide,
    titles: [margin, (at.tiles[0] - (wide ? 0.015 : 0)) * width, 0.56 * width, width],
    panel: hasPanel ? panel : undefined,
    inputs,
    inputRadius,
    tiles,
    sum,
    surface: {
      x: Math.round(left),
      y: Math.round(surfaceTop),
      width: Math.max(1, Math.round(width - left - margin / 2 - 2)),
      height: Math.max(1, Math.round(height - surfaceTop - (wide ? 2 * em : 8))),
    },
  };
}
