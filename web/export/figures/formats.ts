import type { Size } from "../../draw/Figure.tsx";
import {
  blankContext,
  type Printable,
  paintSheet,
  pngOf,
  printScale,
  type Sheet,
  sheetCanvas,
  sheetFontSize,
  sheetOf,
} from "../../draw/print/sheet.ts";
import { sheetSvg, svgElement } from "../../draw/print/svg.ts";
import { Offstage } from "../../shell/results/offstage.tsx";
import type { Session } from "../../shell/run/session.ts";
import { fontFace } from "./font.ts";

export interface FigureOptions {
  /** In centimeters. Without a height, the figure keeps about the shape that it has on screen. */
  width: number;
  height?: number;
  /** In points. */
  type: number;
  showsStep: boolean;
}

const pointsPerCentimeter = 72 / 2.54;
/** A small figure gets more than 300 dots an inch, since it may be enlarged. */
const leastDots = 2100;

/** A figure laid out anew for a size on paper, and the points that each of its pixels takes there. */
function onPaper(figure: Printable & Size, options: FigureOptions): [Sheet, number] {
  const points = options.type / sheetFontSize;
  const pixels = (centimeters: number): number => (centimeters * pointsPerCentimeter) / points;
  const width = pixels(options.width);
  if (width < 160)
    throw new Error("At this width the type is too large. Choose a wider figure or smaller type.");
  // Text does not shrink with a figure, so a narrower one keeps more of its height.
  const shaped = Math.max(
    (width * figure.height) / figure.width,
    Math.min(figure.height, 0.65 * width),
  );
  const height = options.height
    ? pixels(options.height)
    : Math.min(shaped, 1.3 * width) + (figure.legend ? 22 : 0);
  return [sheetOf(figure, { width, height, hidesStep: !options.showsStep }), points];
}

function svgFile(sheet: Sheet, points: number): string {
  const svg = sheetSvg(sheet);
  for (const side of ["width", "height"] as const)
    svg.setAttribute(side, `${(sheet[side] * points).toFixed(2)}pt`);
  svg.firstElementChild?.after(svgElement("style", {}, fontFace));
  return new XMLSerializer().serializeToString(svg);
}

const writers = {
  SVG: async (sheet: Sheet, points: number) => svgFile(sheet, points),
  PDF: async (sheet: Sheet, points: number) => (await import("./pdf.ts")).sheetPdf(sheet, points),
  PNG: (sheet: Sheet, points: number) =>
    pngOf(
      sheetCanvas(
        sheet,
        Math.max((printScale * points * 96) / 72, leastDots / Math.max(sheet.width, sheet.height)),
      ),
    ),
};

export type FigureFormat = keyof typeof writers;
export const figureFormats = Object.keys(writers) as FigureFormat[];

/** Any will do, since the figure gets its size on paper. */
const room = { width: 1100, height: 560, side: 360 };

/** It draws the figure's twin out of sight, which can ask the engine for what fits its new size. */
export function figureFile(
  session: Session,
  onScreen: Printable & Size,
  format: FigureFormat,
  options: FigureOptions,
  signal: AbortSignal,
): Promise<Blob | string> {
  return Offstage.use(session, signal, async (stage) => {
    await stage.layOut(room);
    const paper = (): [Sheet, number] =>
      onPaper(
        {
          ...onScreen,
          ...stage.figure(onScreen.name),
          width: onScreen.width,
          height: onScreen.height,
        },
        options,
      );
    await stage.draw(() => paintSheet(blankContext(), paper()[0]));
    return writers[format](...paper());
  });
}
