import { glow, neuron, roundedBox } from "../../../../draw/network.ts";
import { colorOf, type Paint } from "../../../../draw/palette.ts";
import {
  arrow,
  type Box,
  dot,
  fitted,
  label,
  marks,
  type Pen,
  type Point,
  polyline,
  segment,
} from "../../../../draw/pen.ts";
import { drawAsked, drawOff, onFill, sideOf } from "./neurons.ts";

/** What lies on one side of the scale. */
export interface Pan {
  votes: number;
  /** A threshold's or a bias's part, on top of the votes. */
  bias: number;
  text: string;
}

export interface Balance {
  off: Pan;
  on: Pan;
  /** What every amount is a whole number of, if anything, so that a bead can be exactly that. */
  grain?: number;
  /** The neuron's spin before and after, where it has only two values. */
  change?: [number, number];
  outcome: string;
}

const mostBeads = 171;
const load = ({ votes, bias }: Pan): number => votes + bias;

/** From -1, all for "off", to 1. A narrow lead still shows. */
export function leanOf(balance: Balance | undefined): number {
  if (!balance) return 0;
  const [on, off] = [load(balance.on), load(balance.off)];
  const lead = (on - off) / (on + off || 1);
  return Math.abs(lead) < 1e-9 ? 0 : Math.sign(lead) * Math.sqrt(Math.abs(lead));
}

/** How much one bead stands for. */
export function beadWorth({ on, off, grain }: Balance): number {
  const most = Math.max(load(on), load(off));
  if (grain && most / grain <= mostBeads) return grain;
  const power = 10 ** Math.floor(Math.log10((most || 1) / 100));
  return power * ([1, 2, 5].find((step) => most / (step * power) <= mostBeads) ?? 10);
}

/** The places of beads in a heap that stands on `foot`. */
function heap(count: number, foot: Point, radius: number): Point[] {
  const places: Point[] = [];
  const base = Math.min(18, Math.ceil(Math.sqrt(2.3 * count)));
  for (let row = 0; places.length < count; row++) {
    const across = Math.max(1, base - row);
    const filled = Math.min(across, count - places.length);
    const first = Math.floor((across - filled) / 2);
    for (let k = first; k < first + filled; k++)
      places.push({
        x: foot.x + (2 * k + 1 - across) * radius,
        y: foot.y - (1 + 1.74 * row) * radius,
      });
  }
  return places;
}

function drawPan(pen: Pen, hook: Point, width: number, drop: number, paint: Paint): Point {
  const { context } = pen;
  const foot = { x: hook.x, y: hook.y + drop };
  const [left, right] = [-1, 1].map((side) => ({ x: foot.x + (side * width) / 2, y: foot.y }));
  polyline(pen, 3, (i) => [left, hook, right][i], { paint: "muted", width: 1, opacity: 0.55 });
  context.fillStyle = colorOf(pen.colors, paint);
  context.beginPath();
  context.moveTo(left.x, left.y);
  context.quadraticCurveTo(foot.x, foot.y + 0.22 * width, right.x, right.y);
  context.fill();
  return foot;
}

function drawBeads(pen: Pen, places: Point[], radius: number, paint: Paint): void {
  marks(pen, places.length, (k) => places[k], { paint, size: 0.96 * radius, opacity: 0.9 });
  const shine = (k: number): Point => ({
    x: places[k].x - 0.28 * radius,
    y: places[k].y - 0.3 * radius,
  });
  if (radius > 2)
    marks(pen, places.length, shine, { paint: "card", size: 0.32 * radius, opacity: 0.55 });
}

function drawSpin(pen: Pen, at: Point, radius: number, spin: number): void {
  if (spin > 0) neuron(pen, at, radius, onFill(pen));
  else if (spin < 0) drawOff(pen, [at], 0.62 * radius);
  else dot(pen, at, { paint: "input", size: 0.45 * radius, hollow: true });
}

function drawChange(pen: Pen, { x, y }: Point, radius: number, [before, after]: number[]): void {
  drawSpin(pen, { x: x - 2.5 * radius, y }, radius, before);
  arrow(pen, { x: x - radius, y }, { x: x + 0.7 * radius, y }, { paint: "focus", width: 2 });
  drawAsked(pen, { x: x + 2.5 * radius, y }, 1.3 * radius);
  drawSpin(pen, { x: x + 2.5 * radius, y }, radius, after);
}

/** A scale with a bead for each vote. Without a `balance` it is empty. */
export function drawBalance(pen: Pen, balance: Balance | undefined, lean: number, room: Box): void {
  const tall = room.height > 300;
  const scale = tall ? 1.35 : 1;
  const below = (tall ? 7.5 : 1.6) * pen.fontSize;
  const above = { ...room, height: Math.max(1, room.height - below) };
  const box = fitted(above, Math.max(0.8, Math.min(1.5, above.width / above.height)));
  const arm = 0.27 * box.width;
  const rise = Math.min(0.42 * arm, 0.1 * box.height);
  const pivot = { x: box.x + box.width / 2, y: box.y + rise + 0.06 * box.height };
  const floor = box.y + box.height;
  const panWidth = Math.min(0.43 * box.width, 0.62 * box.height);
  const drop = Math.min(
    1.3 * panWidth,
    floor - pivot.y - rise - 0.11 * panWidth - 1.5 * pen.fontSize,
  );
  const post = Math.max(3, box.width / 45);
  const stand = (x: number, y: number, width: number, height: number): void =>
    roundedBox(pen, { x, y, width, height }, post / 2, "edge", "edge");
  stand(pivot.x - post / 2, pivot.y, post, floor - pivot.y - 2);
  stand(pivot.x - 0.4 * arm, floor - post - 1, 0.8 * arm, post);

  const hooks = [-1, 1].map((side) => ({
    x: pivot.x + side * arm,
    y: pivot.y + side * lean * rise,
  }));
  hooks.forEach((hook, k) => {
    const paint = sideOf(k);
    const foot = drawPan(pen, hook, panWidth, drop, paint);
    if (!balance) return;
    const pan = k ? balance.on : balance.off;
    const worth = beadWorth(balance);
    const few = load(balance.on) + load(balance.off) <= 10 * (balance.grain ?? -1);
    const radius = panWidth / (few ? 12 : 38);
    const places = heap(Math.round(load(pan) / worth), foot, radius);
    const voted = Math.round(pan.votes / worth);
    drawBeads(pen, places.slice(0, voted), radius, paint);
    drawBeads(pen, places.slice(voted), radius, "bias");
    const under = { x: foot.x, y: foot.y + 0.11 * panWidth + 4 * scale };
    label(pen, pan.text, under, { paint, bold: true, baseline: "top", scale, halo: true });
  });
  segment(pen, hooks[0], hooks[1], { paint: "ink", width: 0.8 * post, opacity: 0.85 });
  for (const hook of hooks) {
    dot(pen, hook, { paint: "ink", size: 0.85 * post });
    dot(pen, hook, { paint: "card", size: 0.45 * post });
  }
  const hub = Math.max(8, box.width / 16);
  glow(pen, pivot, 2.2 * hub, "focus");
  drawAsked(pen, pivot, hub);
  label(pen, "?", pivot, { paint: "focus", bold: true, scale: hub / 11 });
  if (!balance) return;
  if (tall && balance.change) drawChange(pen, { x: pivot.x, y: floor + 38 }, 14, balance.change);
  const last = { x: pivot.x, y: floor + below - (tall ? 12 : 0) };
  const style = { paint: "focus", bold: true, baseline: "bottom", maxWidth: room.width } as const;
  label(pen, balance.outcome, last, { ...style, scale: tall ? 1.25 : 1 });
}
