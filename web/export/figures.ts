import type { FigureProps, Size } from "../draw/Figure.tsx";
import type { LegendEntry } from "../draw/legend.tsx";
import { lightPalette } from "../draw/palette.ts";
import { fillBox, label, marks, type Pen, segment, textWidth } from "../draw/pen.ts";
import { SvgContext } from "./svg.ts";

export type MountedFigure = FigureProps<unknown> & Size;

const margin = 12;
/** A CSS pixel is 1/96 inch, so this is 300 dots an inch; a small figure gets more. */
const printScale = 300 / 96;
const leastPrintWidth = 2100;

function penOn(context: CanvasRenderingContext2D, { width, height, fontSize }: Size): Pen {
  return { context, width, height, fontSize, colors: lightPalette, lit: null, spots: [] };
}

/** Where each entry of the legend starts. Entries wrap to the figure's width. */
function placeLegend(figure: MountedFigure): { entry: LegendEntry; x: number; y: number }[] {
  const pen = penOn(
    document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D,
    figure,
  );
  let [x, line] = [0, 0];
  return (figure.legend ?? []).map((entry) => {
    const width = 34 + textWidth(pen, entry.label);
    if (x > 0 && x + width > figure.width) [x, line] = [0, line + 1];
    x += width;
    return { entry, x: x - width, y: (line + 0.5) * 1.5 * figure.fontSize };
  });
}

function drawSwatch(pen: Pen, { paint, shape, hollow }: LegendEntry, x: number, y: number): void {
  if (shape === "line" || shape === "dashed") {
    segment(
      pen,
      { x, y },
      { x: x + 16, y },
      { paint, width: 2, dash: shape === "dashed" ? [5, 3] : undefined },
    );
  } else {
    marks(pen, 1, () => ({ x: x + 10, y }), { paint, shape, hollow, size: 4.5 });
  }
}

/** Draws a figure again under its legend, on white, on the context that `paper` makes for its size. */
function print<C extends CanvasRenderingContext2D>(
  figure: MountedFigure,
  paper: (width: number, height: number) => C,
): C {
  const legend = placeLegend(figure);
  const top = legend.length > 0 ? legend[legend.length - 1].y + figure.fontSize : 0;
  const [width, height] = [figure.width + 2 * margin, Math.ceil(figure.height + top) + 2 * margin];
  const context = paper(width, height);
  const pen = penOn(context, figure);
  fillBox(pen, { x: 0, y: 0, width, height }, "card");
  context.translate(margin, margin);
  for (const { entry, x, y } of legend) {
    drawSwatch(pen, entry, x, y);
    label(pen, entry.label, { x: x + 20, y }, { align: "left", paint: "ink" });
  }
  context.translate(0, top);
  figure.draw(pen);
  return context;
}

export function figurePng(figure: MountedFigure): Promise<Blob> {
  const { canvas } = print(figure, (width, height) => {
    const scale = Math.max(printScale, leastPrintWidth / Math.max(width, height));
    const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
    const context = Object.assign(document.createElement("canvas"), size).getContext(
      "2d",
    ) as CanvasRenderingContext2D;
    context.scale(size.width / width, size.height / height);
    return context;
  });
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) =>
      png ? resolve(png) : reject(new Error("The picture is too large to save.")),
    ),
  );
}

export function figureSvg(figure: MountedFigure): string {
  const svg = print(figure, (width, height) => new SvgContext({ width, height })).getSvg();
  svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
  const title = document.createElementNS(svg.namespaceURI, "title");
  title.textContent = `${figure.name}. ${figure.description}`;
  svg.prepend(title);
  return new XMLSerializer().serializeToString(svg);
}
