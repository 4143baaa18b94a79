import type { JSX } from "preact";
import type { Drag } from "../../../draw/gestures.ts";
import type { Point } from "../../../draw/pen.ts";
import type { Plot } from "../../../draw/plot.ts";
import { useSession, useShared, useViewSetting } from "../../../shell/hooks.ts";
import type { Deed, Session } from "../../../shell/run/session.ts";
import { cell, type Data, indices } from "../run.ts";

/** The place among `count` that is nearest to `at`, if one is within `reach` pixels. */
export function nearestPlace(
  count: number,
  place: (i: number) => Point,
  at: Point,
  reach: number,
): number | undefined {
  let [best, least]: [number | undefined, number] = [undefined, reach];
  for (let i = 0; i < count; i++) {
    const { x, y } = place(i);
    const away = Math.hypot(x - at.x, y - at.y);
    if (away < least) [best, least] = [i, away];
  }
  return best;
}

/** The data's coordinates under a pixel, with no more digits than a pixel tells apart. */
export function pointAt(axes: Plot, at: Point): number[] {
  const next = axes.invert({ x: at.x + 1, y: at.y + 1 });
  return axes.invert(at).map((value, j) => {
    const decimals = Math.ceil(-Math.log10(Math.abs(next[j] - value)));
    return Number(value.toFixed(Math.max(0, Math.min(20, decimals))));
  });
}

/** A drag that is one edit, made only once the pointer has moved. */
export function dragging(session: Session, from: Point, deed: (at: Point) => Deed): Drag {
  let edit: ReturnType<Session["beginEdit"]> | undefined;
  return (at) => {
    if (!edit && Math.hypot(at.x - from.x, at.y - from.y) < 2) return;
    edit ??= session.beginEdit();
    edit(deed(at));
  };
}

export function widthDeed(unit: number, width: number): Deed {
  return { kind: "setWidth", unit, width: Number(Math.max(width, 1e-9).toPrecision(3)) };
}

interface Tool {
  label: string;
  /** What a new point carries besides its input. `height` is where a curve was clicked. */
  adds?(height: number): Partial<Deed>;
}

function toolsFor({ classes, names, targets, targetBounds }: Data): Tool[] {
  const bound = (i: number): number[] =>
    indices(targets.columns).map((k) => cell(targetBounds, i, k));
  const targeted: Tool[] =
    names.length === 1 && targets.columns === 1
      ? [{ label: "adds a point", adds: (height) => ({ target: [height] }) }]
      : ["low", "high"].map((word, i) => ({
          label: `adds a ${word} point`,
          adds: () => ({ target: bound(i) }),
        }));
  return [
    { label: "inspects" },
    { label: "removes a point" },
    ...(classes.length
      ? classes.map((label) => ({ label: `adds ${label}`, adds: () => ({ label }) }))
      : targeted),
    { label: "adds an unlabelled point", adds: () => ({}) },
  ];
}

const removing = 1;

export function ClickTool({ data }: { data: Data }): JSX.Element {
  const tool = useShared("tool", 0);
  return (
    <select
      aria-label="What a click does"
      style={{ maxWidth: "11rem", height: "1.875rem" }}
      value={tool.value}
      onChange={(event) => {
        tool.value = event.currentTarget.selectedIndex;
      }}
    >
      {toolsFor(data).map(({ label }, i) => (
        <option key={label} value={i}>
          Click {label}
        </option>
      ))}
    </select>
  );
}

/** Does what the chosen tool does. `shown` is the drawn row under the click, if there is one. */
export function useClick(data: Data): (input: number[], height: number, shown?: number) => void {
  const session = useSession();
  const tool = useShared("tool", 0);
  return (input, height, shown) => {
    const adds = toolsFor(data)[tool.peek()]?.adds;
    if (adds) session.edit({ kind: "addPoint", input, ...adds(height) });
    else if (tool.peek() === removing && shown !== undefined)
      session.edit({ kind: "removePoint", row: data.rows[shown] });
  };
}

/** Which of several numeric outputs is drawn. */
export function useOutput(data: Data): number {
  const [output] = useViewSetting<number>("output", 0);
  return output in data.targetNames ? output : 0;
}

export function OutputChoice({ data }: { data: Data }): JSX.Element | null {
  const [, choose] = useViewSetting<number>("output", 0);
  const output = useOutput(data);
  if (data.classOf || data.targetNames.length === 1) return null;
  return (
    <select
      aria-label="Output"
      style={{ height: "1.875rem" }}
      value={output}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {data.targetNames.map((name, k) => (
        <option key={k} value={k}>
          {name}
        </option>
      ))}
    </select>
  );
}
