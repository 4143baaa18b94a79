import type { Table } from "../../draw/Numbers.tsx";
import { dot, mark, nameBeside, type Pen } from "../../draw/pen.ts";
import { drawFigure, pngOf, sheetCanvas } from "../../draw/print/sheet.ts";
import type { LabEntry, Moment } from "../../shell/lab.ts";
import { Offstage } from "../../shell/results/offstage.tsx";
import { momentOf, targetOf } from "../format.ts";
import { mostButtons } from "../player/QuestionCard.tsx";
import { predictionAt } from "../prediction.ts";
import type { Lesson, Prediction, Stop } from "../types.ts";

/** What a stop shows, for paper. */
export interface StopPicture {
  moment?: Moment;
  png?: Blob;
  description?: string;
  tables?: (Table & { name: string })[];
  prediction?: Prediction | null;
  /** Why there is nothing to show. */
  trouble?: string;
}

/** In CSS pixels. On a page of A4 its type is about 8 points. */
export const pictureSize = { width: 780, height: 325 };
const sideWidth = 250;
const dotsPerPixel = 2.5;

/** Marks what a question is about, and names its options where they are few. */
function drawQuestion(pen: Pen, { subject, options }: Prediction): void {
  const { places } = pen;
  const spot = "item" in subject ? places?.item?.(subject.item) : places?.point?.(subject.point);
  if (!spot) return;
  const size = Math.max(9, (places?.size ?? 0) / 2 + 4);
  for (const { item, label } of options.length <= mostButtons ? options : []) {
    const at = item === undefined ? undefined : places?.item?.(item);
    if (!at) continue;
    dot(pen, at, { paint: "ink", hollow: true, size });
    nameBeside(pen, label, at, at.x > pen.width - 90, 90);
  }
  if ("item" in subject) dot(pen, spot, { paint: "focus", hollow: true, size });
  else {
    mark(pen, spot, { paint: "input" });
    nameBeside(pen, subject.label, { ...spot, y: spot.y + 20 }, spot.x > pen.width - 140, 140);
  }
}

async function pictureOf(
  stage: Offstage,
  entry: LabEntry,
  stop: Stop,
  lesson: Lesson,
): Promise<StopPicture> {
  const { session } = stage;
  const { kind = "", shownAt } = stop.question ?? {};
  const answerHidden = kind !== "" || shownAt !== undefined;
  // As on screen, the side cards wait while they could give an answer away.
  const side = answerHidden || stop.hide?.includes("views") ? undefined : sideWidth;
  await stage.open(
    momentOf(session.lab, stop, lesson),
    { ...pictureSize, side, answerHidden },
    targetOf(stop.at),
  );
  const moment = session.moment.peek() as Moment;
  const kinds = (await entry.questions?.())?.questions ?? {};
  const prediction = Object.hasOwn(kinds, kind)
    ? await predictionAt(kinds[kind], session.lab, moment)
    : null;
  const [figures, tables] = [stage.figures(), stage.tables()];
  const description = figures
    .map(({ figure }) => `${figure.name}. ${figure.description}`)
    .join(" ");
  const draw = (pen: Pen): void => {
    for (const { figure, box, aside } of stage.figures()) {
      const asked = (own: Pen): void => {
        figure.draw(own);
        if (prediction) drawQuestion(own, prediction);
      };
      drawFigure(pen, { ...figure, draw: asked }, box, aside ? figure.name : undefined);
    }
  };
  const onStage = figures.some(({ aside }) => !aside);
  const sheet = { ...pictureSize, description, draw };
  const png = onStage
    ? await pngOf(await stage.draw(() => sheetCanvas(sheet, dotsPerPixel)))
    : undefined;
  return { moment, png, description, tables, prediction };
}

/** Plays each stop out of sight, a lab at a time, and hands over its picture. */
export async function drawStops(
  lesson: Lesson,
  labs: LabEntry[],
  signal: AbortSignal,
  done: (index: number, picture: StopPicture) => void,
): Promise<void> {
  for (const entry of labs.filter(({ id }) => lesson.stops.some(({ lab }) => lab === id))) {
    await Offstage.use((await entry.load()).lab, signal, async (stage) => {
      for (const [index, stop] of lesson.stops.entries()) {
        if (stop.lab !== entry.id) continue;
        const picture = await pictureOf(stage, entry, stop, lesson).catch((error: Error) => ({
          trouble: error.message,
        }));
        signal.throwIfAborted();
        done(index, picture);
      }
    });
  }
}
