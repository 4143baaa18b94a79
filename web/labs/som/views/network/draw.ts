import { cssOf, partTitle } from "../../../../draw/network.ts";
import { type Box, inset, label, type Pen, type Point, wholeBox } from "../../../../draw/pen.ts";
import { unitColors } from "./floor.ts";
import { drawLattice, latticeCaption } from "./lattice.ts";
import { atRest, type Picture } from "./picture.ts";
import { drawSheet, type Sheet, sheetCaption } from "./sheet.ts";

export interface NetworkLayout {
  lattice: Pick<Sheet, "spots" | "radius">;
  sheet: Sheet;
}

/** The room for the network and for the data: side by side, or one over the other. */
function panesOf(pen: Pen): Box[] {
  const whole = inset(wholeBox(pen), pen.width > 900 && !pen.bare ? 20 : 2, 2);
  const { x, y, width, height } = whole;
  if (width < 1.15 * height) {
    const top = Math.round(0.52 * height);
    return [
      { ...whole, height: top },
      { ...whole, y: y + top, height: height - top },
    ];
  }
  const left = Math.round((width > 1.9 * height ? 0.54 : 0.5) * width);
  const gap = pen.bare ? 0 : Math.round(0.025 * width);
  return [
    { ...whole, width: left },
    { ...whole, x: x + left + gap, width: width - left - gap },
  ];
}

/** Rings one unit in both halves, and ties the two together. */
function drawThread(pen: Pen, picture: Picture, { lattice, sheet }: NetworkLayout): void {
  const { context } = pen;
  const unit = picture.chosen ?? lattice.spots.length - 1;
  const [from, to]: Point[] = [lattice.spots[unit], sheet.spots[unit]];
  const { box } = sheet.camera;
  const beside = box.x > pen.width / 3;
  if (picture.chosen === null && (!beside || pen.bare || pen.width < 900)) return;
  const [near, far] = [lattice, sheet].map(({ radius }) => Math.max(3, radius) + 4.5);
  const floor = pen.height - 4;
  context.save();
  context.strokeStyle = cssOf(pen, { css: unitColors(picture.floor, pen.colors)[unit] });
  context.lineWidth = 1.75;
  for (const [{ x, y }, radius] of [
    [from, near],
    [to, far],
  ] as const) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
  context.setLineDash([0.1, 5]);
  context.lineCap = "round";
  context.lineWidth = 2;
  context.beginPath();
  context.moveTo(from.x, from.y + near);
  const low = {
    x: Math.min(Math.max(box.x + 50, from.x + 130), (from.x + 4 * to.x) / 5),
    y: floor,
  };
  if (beside) {
    context.quadraticCurveTo(from.x, low.y, low.x, low.y);
    context.quadraticCurveTo(to.x, low.y, to.x, to.y + far);
  } else {
    context.lineTo(to.x, to.y - far);
  }
  context.stroke();
  context.restore();
  if (beside && !pen.bare)
    label(
      pen,
      "same color, same neuron",
      { x: low.x, y: low.y - 1.1 * pen.fontSize },
      { halo: true },
    );
}

/** The network, and the same units among the data. */
export function drawNetwork(pen: Pen, given: Picture): NetworkLayout {
  const picture = pen.hidesStep ? atRest(given) : given;
  const panes = panesOf(pen);
  const lone = picture.data.places.rows === 1;
  const roomy = panes[1].width > 420;
  const titles = [
    ["The network", latticeCaption(picture)],
    [`The same ${lone ? "neuron" : "neurons"}, among the data`, sheetCaption(picture, roomy)],
  ];
  const [left, right] = panes.map((pane, k) => {
    if (pen.bare) return pane;
    const [title, line] = titles[k];
    // A low pane keeps only the line that warns of a projection.
    const needed = pane.height > 240 || (k === 1 && picture.data.low.length > 2);
    const taken = Math.round(partTitle(pen, pane, "unit", title, needed ? line : undefined)) + 2;
    return { ...pane, y: pane.y + taken, height: Math.max(1, pane.height - taken) };
  });
  const layout = {
    lattice: drawLattice(pen, picture, left),
    sheet: drawSheet(pen, picture, right),
  };
  drawThread(pen, picture, layout);
  const { spots, camera } = layout.sheet;
  pen.places = { item: (unit) => spots[unit], point: (at) => camera.at(at, 0) };
  return layout;
}
