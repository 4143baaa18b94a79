import type { JSX } from "preact";
import { cell, indices } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import {
  type Box,
  fillBox,
  fitted,
  heading,
  label,
  middle,
  type Pen,
  strokeBox,
} from "../../../../draw/pen.ts";
import { drawPixels, heatMap } from "../../../../draw/raster.ts";
import { useDisplaySetting, useView } from "../../../../shell/hooks.ts";
import { percent } from "../../../../ui/format.ts";
import { Slider } from "../../../../ui/Slider.tsx";
import { type Grid, rowOf } from "../../../../worker/protocol.ts";
import { type LastRows, role } from "../../run.ts";

function useAllRows(): LastRows | undefined {
  return useView("rbf", { name: "rows", count: 10_000 });
}

/** A titled square in `room`. */
function panel(pen: Pen, room: Box, title: string): Box {
  const line = pen.fontSize * 1.8;
  const box = fitted(
    { x: room.x + 4, y: room.y + line, width: room.width - 8, height: room.height - line - 4 },
    1,
  );
  heading(pen, title, box, { gap: 5, maxWidth: room.width });
  fillBox(pen, box, "grid");
  return box;
}

export function Picture(): JSX.Element | null {
  const pixels = useAllRows();
  if (!pixels) return null;
  const { roles, targets, outputs } = pixels;
  const side = Math.sqrt(roles.length);
  const missing = roles.filter((use) => use === role.heldOut).length / roles.length;
  const image = (gaps: Grid | null): ImageData => {
    const made = new ImageData(side, side);
    roles.forEach((use, i) => {
      const source = use === role.heldOut ? gaps : targets;
      if (!source) return;
      for (let k = 0; k < 3; k++) made.data[4 * i + k] = cell(source, i, k);
      made.data[4 * i + 3] = 255;
    });
    return made;
  };
  const draw = (pen: Pen): void => {
    const [half, top] = [
      pen.width / 2,
      Math.min(pen.width / 2 + pen.fontSize * 2, pen.height * 0.68),
    ];
    drawPixels(
      pen,
      image(null),
      panel(pen, { x: 0, y: 0, width: half, height: top }, `${percent(missing)} missing`),
    );
    const filled = panel(pen, { x: half, y: 0, width: half, height: top }, "Filled in");
    if (outputs) drawPixels(pen, image(outputs), filled);
    else label(pen, "Press Play", middle(filled));
    drawPixels(
      pen,
      image(targets),
      panel(pen, { x: 0, y: top, width: pen.width, height: pen.height - top }, "The original"),
    );
  };
  return (
    <Figure
      name="The picture"
      description={`A cat with ${percent(missing)} of its pixels missing${outputs ? ", the same filled in," : ""} and the original.`}
      draw={draw}
    />
  );
}

const strip = 9;

export function Clip(): JSX.Element | null {
  const frames = useAllRows();
  const [chosen, choose] = useDisplaySetting<number>("frame", 6);
  if (!frames) return null;
  const { roles, targets, outputs } = frames;
  const at = chosen in roles ? chosen : 0;
  const side = Math.sqrt(targets.columns);
  const rows = [
    { title: "Frames kept", source: (f: number) => (roles[f] === role.training ? targets : null) },
    { title: "The network's", source: () => outputs },
    { title: "The original", source: () => targets },
  ];
  const draw = (pen: Pen): void => {
    const show = (source: Grid | null, f: number, box: Box): void => {
      if (source)
        heatMap(pen, { rows: side, columns: side, values: rowOf(source, f) }, box, {
          ramp: "gray",
          domain: [0, 1],
          smooth: true,
        });
    };
    const top = pen.height * 0.48;
    const names = pen.fontSize * 7.5;
    const size = Math.min((pen.width - names) / strip, (pen.height - top - pen.fontSize * 2) / 3);
    const start = Math.min(roles.length - strip, Math.floor(at / (strip - 1)) * (strip - 1));
    rows.forEach(({ title, source }, r) => {
      const large = panel(
        pen,
        { x: (r * pen.width) / 3, y: 0, width: pen.width / 3, height: top },
        title,
      );
      show(source(at), at, large);
      if (!source(at)) label(pen, r ? "Press Play" : "missing", middle(large));
      const y = top + pen.fontSize * 2 + r * size;
      label(pen, title, { x: names - 8, y: y + size / 2 }, { align: "right" });
      for (const i of indices(strip)) {
        const box = { x: names + i * size, y, width: size - 3, height: size - 3 };
        fillBox(pen, box, "grid");
        show(source(start + i), start + i, box);
        if (start + i === at) strokeBox(pen, box, { paint: "input", width: 2.5 });
        if (r === 0)
          label(pen, String(start + i), { x: box.x + size / 2, y: y - 3 }, { baseline: "bottom" });
      }
    });
  };
  return (
    <>
      <Figure
        name="The clip"
        description={`Frame ${at} of two circling balls, which was ${roles[at] === role.training ? "kept" : "missing"}, beside the network's version and the original.`}
        draw={draw}
      />
      <Slider label="Frame" whole min={0} max={roles.length - 1} value={at} onChange={choose} />
    </>
  );
}
