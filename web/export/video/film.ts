import { plainText } from "../../draw/Formula.tsx";
import { darkPalette, lightPalette } from "../../draw/palette.ts";
import { fillBox, label, type Pen, textWidth } from "../../draw/pen.ts";
import { blankContext, drawFigure, paintSheet } from "../../draw/print/sheet.ts";
import { type Moment, presentationOf } from "../../shell/lab.ts";
import { Offstage } from "../../shell/results/offstage.tsx";
import type { Session } from "../../shell/run/session.ts";
import { mostSeconds, type Stretch, shotsOf } from "./timing.ts";

export interface FilmOptions extends Stretch {
  /** In dots, of a picture that is 16 to 9. */
  height: number;
  dark: boolean;
  /** Whether to show the title, and how far the run has come. */
  titled: boolean;
}

/** A format, as it takes the pictures of one canvas. */
export interface Encoder {
  framesPerSecond: number;
  /** Takes what the canvas now shows, for so many frames. */
  add(frames: number): Promise<void>;
  finish(): Promise<Blob>;
  cancel?(): Promise<void>;
}

export type MakeEncoder = (
  context: CanvasRenderingContext2D,
  background: string,
) => Promise<Encoder>;

/** In CSS pixels. A larger video is sharper, and shows the same. */
const widestLayout = 1120;
const margin = 20;
const titleHeight = 44;

function drawTitle(pen: Pen, { shown, session }: Offstage, share: number): void {
  const { scene, recipe, title } = shown;
  const progress = plainText(presentationOf(session.lab, scene).progress(shown));
  const [y, right] = [margin + 10, pen.width - margin];
  const aside = { align: "right", scale: 1.25 } as const;
  const maxWidth = right - 2 * margin - textWidth(pen, progress, aside);
  label(pen, progress, { x: right, y }, aside);
  const words = title ?? scene.words?.(recipe).title ?? scene.title;
  label(
    pen,
    words,
    { x: margin, y },
    { align: "left", paint: "ink", bold: true, scale: 1.7, maxWidth },
  );
  const bar = { x: 0, y: pen.height - 4, width: pen.width, height: 4 };
  fillBox(pen, bar, "grid");
  fillBox(pen, { ...bar, width: share * pen.width }, "ink");
}

/** Plays a stretch of a session's run out of sight, a step at a time, and encodes its stage. */
export function film(
  page: Session,
  options: FilmOptions,
  makeEncoder: MakeEncoder,
  signal: AbortSignal,
  progress: (share: number) => void,
): Promise<Blob> {
  const context = blankContext((options.height * 16) / 9, options.height);
  const width = Math.min(widestLayout, context.canvas.width);
  const height = (width * 9) / 16;
  const top = margin + (options.titled ? titleHeight : 0);
  const colors = options.dark ? darkPalette : lightPalette;
  return Offstage.use(page.lab, signal, async (stage) => {
    const room = { width: width - 2 * margin, height: height - top - margin };
    await stage.open(page.moment.peek() as Moment, room, options.from);
    const outline = stage.session.runner.outline.peek();
    const { pace } = presentationOf(page.lab, stage.shown.scene);
    const stretch = {
      ...options,
      from: stage.shown.frame.step,
      to: Math.min(options.to, outline.length),
    };
    if (stage.figures().length === 0)
      throw new Error("This view has no picture. Choose another tab above the stage.");
    const encoder = await makeEncoder(context, colors.card);
    const draw = (pen: Pen): void => {
      const figures = stage.figures();
      if (options.titled) drawTitle(pen, stage, stage.shown.frame.step / (outline.length || 1));
      for (const { figure, box } of figures) {
        const title = figures.length > 1 ? figure.name : undefined;
        drawFigure(pen, figure, { ...box, x: box.x + margin, y: box.y + top }, title);
      }
    };
    try {
      const beat = Math.max(...stage.figures().map(({ figure }) => figure.beat ?? 0));
      const shots = shotsOf(stretch, outline, pace, encoder.framesPerSecond, beat);
      if (!shots) throw new Error(tooLong);
      for (const [i, { step, frames }] of shots.entries()) {
        await stage.seek(step);
        await stage.draw(() =>
          paintSheet(context, { width, height, colors, description: "", draw }),
        );
        await encoder.add(frames);
        progress((i + 1) / shots.length);
      }
      return await encoder.finish();
    } catch (error) {
      await encoder.cancel?.();
      throw error;
    }
  });
}

export const tooLong = `This would last over ${mostSeconds / 60} minutes. Choose fewer steps or a higher speed.`;
