import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { indices } from "../../../../data/arrays.ts";
import { Bars } from "../../../../draw/Bars.tsx";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Drag } from "../../../../draw/gestures.ts";
import { useAnswerHidden } from "../../../../draw/overlay.tsx";
import {
  type Box,
  fitted,
  inset,
  label,
  type Pen,
  type Point,
  polyline,
  strokeBox,
  wholeBox,
} from "../../../../draw/pen.ts";
import { heatMap } from "../../../../draw/raster.ts";
import { useDisplaySetting, useSession, useView } from "../../../../shell/hooks.ts";
import { Button } from "../../../../ui/Button.tsx";
import { counted, fixed } from "../../../../ui/format.ts";
import { rowOf } from "../../../../worker/protocol.ts";
import { type Flow, focusOf, role, strongest, useData, useProbe, useRbf } from "../../run.ts";
import { digitPixels, readStrokes, writeStrokes } from "./strokes.ts";

function drawDigit(pen: Pen, values: ArrayLike<number>, box: Box): void {
  heatMap(pen, { rows: 8, columns: 8, values }, box, { ramp: "ink", domain: [0, 16] });
}

function Centers({ flow }: { flow?: Flow }): JSX.Element {
  const { frame } = useRbf();
  const count = Math.min(frame.centers.rows, 300);
  const reading = frame.weights && flow?.outputs;
  const active = reading ? strongest(flow.activations ?? [], 3) : [focusOf(frame) ?? -1];
  const draw = (pen: Pen): void => {
    const sizeWith = (columns: number): number =>
      Math.min(pen.width / columns, pen.height / Math.ceil(count / columns));
    const columns = indices(count).reduce(
      (best, i) => (sizeWith(i + 1) > sizeWith(best) ? i + 1 : best),
      1,
    );
    const size = sizeWith(columns);
    for (const j of indices(count)) {
      const box = {
        x: 2 + (j % columns) * size,
        y: 2 + Math.floor(j / columns) * size,
        width: size * 0.85,
        height: size * 0.85,
      };
      drawDigit(pen, rowOf(frame.centers, j), box);
      if (active.includes(j) && (reading || !pen.hidesStep))
        strokeBox(pen, box, { paint: "focus", width: 3 });
    }
  };
  return (
    <Figure
      name="The centers as pictures"
      description={`${counted(count, "center")}, each 8 × 8 pixels.`}
      legend={[
        { label: "centers", paint: "ink", shape: "square" },
        {
          label: reading ? "the three most active" : "in this step",
          ofStep: !reading,
          paint: "focus",
          shape: "square",
          hollow: true,
        },
      ]}
      draw={draw}
    />
  );
}

/** The centers as pictures, a pad to draw on, and the network's answer. */
export function Digits(): JSX.Element | null {
  const data = useData();
  const probe = useProbe();
  const session = useSession();
  const [sketch] = useDisplaySetting<string>("sketch", "");
  const [example] = useDisplaySetting<number>("example", 0);
  const [cleared] = useDisplaySetting<boolean>("cleared", false);
  const strokes = useMemo(() => readStrokes(sketch), [sketch]);
  const heldOut = data?.rows.filter((_, i) => data.roles[i] === role.heldOut) ?? [];
  const row = heldOut[example % heldOut.length] ?? 0;
  useLayoutEffect(() => {
    if (data) probe.value = sketch || cleared ? { input: digitPixels(strokes) } : { row };
  }, [!data, strokes, cleared, row]);
  const solved = useRbf().frame.weights !== null;
  const answerHidden = useAnswerHidden();
  const request = probe.value && { name: "flow" as const, ...probe.value };
  const now = useView("rbf", request);
  const ahead = useView(
    "rbf",
    request && !solved && !answerHidden ? { ...request, ahead: true } : null,
  );
  const flow = ahead ?? now;
  if (!data) return null;
  const pixels = probe.value && "input" in probe.value ? probe.value.input : flow?.input;

  const draw = (pen: Pen): Box => {
    const box = fitted(wholeBox(pen), 1);
    const place = ({ x, y }: Point): Point => ({
      x: box.x + x * box.width,
      y: box.y + y * box.height,
    });
    pen.context.globalAlpha = strokes.length ? 0.25 : 1;
    drawDigit(pen, pixels ?? new Float32Array(64), box);
    pen.context.globalAlpha = 1;
    pen.context.lineCap = "round";
    for (const line of strokes)
      polyline(pen, line.length, (i) => place(line[i]), { paint: "input", width: box.width / 16 });
    strokeBox(pen, inset(box, 1), { paint: "input" });
    if (!strokes.length)
      label(pen, "Draw here", place({ x: 0.5, y: pixels ? 0.93 : 0.5 }), {
        paint: "input",
        bold: true,
        halo: true,
      });
    return box;
  };
  const grab = (from: Point, box: Box): Drag => {
    const line: Point[] = [];
    const extend = (at: Point): void => {
      line.push({ x: (at.x - box.x) / box.width, y: (at.y - box.y) / box.height });
      session.changeDisplay({ sketch: writeStrokes([...strokes, line]) }, line);
    };
    extend(from);
    return extend;
  };
  const answer = flow?.outputs && pixels?.some(Boolean) ? flow.answer : undefined;
  const bars = data.classes.map(
    (name, k) =>
      ({
        label: name,
        value: answer === undefined ? Number.NaN : (flow?.outputs?.[k] ?? 0),
        paint: k === answer ? "output" : "data",
      }) as const,
  );
  return (
    <div class="split">
      <div class="pane" style={{ flexGrow: 2.1 }}>
        <Centers flow={flow} />
      </div>
      <div class="pane">
        <Figure<Box>
          name="Drawing pad"
          description="Draw a digit, and the network reads it."
          draw={draw}
          grab={grab}
        />
        <div class="row">
          <Button onClick={() => session.changeDisplay({ sketch: "", cleared: true })}>
            Clear
          </Button>
          <Button
            onClick={() =>
              session.changeDisplay({ sketch: "", cleared: false, example: example + 1 })
            }
          >
            Held-out digit
          </Button>
        </div>
        <p role="status">
          {answer === undefined
            ? "No answer yet."
            : solved
              ? "The network reads "
              : "Solved now, it reads "}
          {answer !== undefined && <strong class="role-output">{data.classes[answer]}</strong>}
        </p>
        <div class="if-roomy">
          <Bars name="Outputs" bars={bars} domain={[0, 1]} format={fixed} />
        </div>
      </div>
    </div>
  );
}
