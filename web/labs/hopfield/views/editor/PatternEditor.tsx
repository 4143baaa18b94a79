import type { JSX } from "preact";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Drag } from "../../../../draw/gestures.ts";
import { type Box, fitted, type Pen, type Point } from "../../../../draw/pen.ts";
import { type Cells, cellAt } from "../../../../draw/raster.ts";
import { useSession, useShared, useShown, useViewSetting } from "../../../../shell/hooks.ts";
import type { Gesture } from "../../../../shell/run/undo.ts";
import { counted } from "../../../../ui/format.ts";
import { Slider } from "../../../../ui/Slider.tsx";
import {
  changeData,
  type MemoryFrame,
  type MemorySetup,
  patternCells,
  patternName,
  useMemoryView,
} from "../../run.ts";
import { brushed, drawOutputs, proportions } from "../outputs.ts";
import { stateTable } from "../Recall.tsx";
import { Shelf, startFrom } from "../StoredPatterns.tsx";
import { resampled } from "./resample.ts";

const longestSide = 64;

interface Pattern {
  cells: Cells;
  name: string;
}

/** The sketch is a view setting, a digit for each cell, so that a link or a reload keeps it. */
function digitsOf(cells: ArrayLike<number>): string {
  const digits = Array.from(cells, (cell) => (cell === 1 ? 1 : 0));
  return digits.includes(1) ? digits.join("") : "";
}

function unusedName(patterns: Pattern[]): string {
  let number = patterns.length + 1;
  while (patterns.some(({ name }) => name === `pattern ${number}`)) number++;
  return `pattern ${number}`;
}

interface Drawings {
  sketch: Cells & { values: number[] };
  /** Each has a name, so that none is renumbered when another goes. */
  stored: Pattern[];
  store(patterns: Pattern[], cue: number, sketch?: ArrayLike<number>): void;
  reshape(shape: number[], gesture?: Gesture): void;
}

function useDrawings(setup: MemorySetup): Drawings {
  const session = useSession();
  const shown = useShown<MemoryFrame>();
  const [digits] = useViewSetting<string>("sketch", "");
  // The pictures before a series of reshapings, so that a coarse grid on the way loses nothing.
  const originals = useShared<Cells[]>("originals", []);
  const { rows, columns } = setup.probe;
  const values = Array.from({ length: rows * columns }, (_, i) => (digits[i] === "1" ? 1 : -1));
  const sketch = { rows, columns, values };
  const stored = Array.from({ length: setup.patterns.rows }, (_, k) => ({
    cells: patternCells(setup, k),
    name: patternName(shown, k),
  }));

  const replace = (
    patterns: Pattern[],
    cue: number,
    drawn: ArrayLike<number>,
    shape: number[],
    gesture?: Gesture,
  ): void => {
    const cleared = Object.fromEntries(
      Object.keys({ ...shown.data, ...shown.recipe.data }).map((key) => [key, undefined]),
    );
    const sameNeurons = shape[0] * shape[1] === values.length;
    const data = {
      ...cleared,
      ...(sameNeurons && { neuronNames: shown.data.neuronNames }),
      shape,
      patterns: patterns.map(({ cells }) => resampled(cells, shape)),
      names: patterns.map(({ name }) => name),
    };
    const perNeuron = sameNeurons ? {} : { thresholds: undefined, order: undefined };
    const params = { ...perNeuron, cue, start: "pattern", binarize: "none" };
    changeData(
      session,
      shown,
      { data, params, view: { sketch: digitsOf(drawn) } },
      { to: patterns.length, gesture },
    );
  };
  const reshape = (shape: number[], gesture?: Gesture): void => {
    if (
      !shape.every((side) => Number.isInteger(side) && side >= 1) ||
      shape[0] * shape[1] > longestSide ** 2
    ) {
      session.notice.value = `A grid to draw on has whole sides, and at most ${counted(longestSide ** 2, "cell")}.`;
      return;
    }
    const unchanged = (old: Cells | undefined, cells: Cells): old is Cells =>
      !!old && digitsOf(resampled(old, [rows, columns])) === digitsOf(cells.values);
    const before = originals.peek();
    const [drawn, ...pictures] = [sketch, ...stored.map(({ cells }) => cells)].map((cells, i) =>
      unchanged(before[i], cells) ? before[i] : cells,
    );
    originals.value = [drawn, ...pictures];
    const patterns = stored.map(({ name }, k) => ({ name, cells: pictures[k] }));
    replace(patterns, shown.frame.target, resampled(drawn, shape), shape, gesture);
  };
  return {
    sketch,
    stored,
    reshape,
    store: (patterns, cue, drawn = values) => replace(patterns, cue, drawn, [rows, columns]),
  };
}

function Pad({ sketch }: Pick<Drawings, "sketch">): JSX.Element {
  const session = useSession();
  const { rows, columns, values } = sketch;
  const grab = (at: Point, box: Box): Drag | undefined => {
    let last = cellAt(sketch, box, at);
    if (last === null) return undefined;
    const ink = values[last] === 1 ? -1 : 1;
    const stroke = {};
    const drag: Drag = (to) => {
      const cell = cellAt(sketch, box, to);
      if (cell === null) return;
      for (const i of brushed(sketch, last ?? cell, cell)) values[i] = ink;
      last = cell;
      session.changeView({ sketch: digitsOf(values) }, stroke);
    };
    drag(at, false);
    return drag;
  };
  const draw = (pen: Pen): Box => {
    const box = fitted(
      { x: 2, y: 2, width: pen.width - 4, height: pen.height - 4 },
      proportions(sketch),
    );
    drawOutputs(pen, sketch, box, { ramp: "ink", domain: [-1, 1] });
    return box;
  };
  return (
    <Figure<Box>
      name="Sketch"
      description={`A grid of ${rows} by ${columns} with ${counted(values.filter((value) => value === 1).length, "cell")} inked. Drag to draw, or from an inked cell to erase.`}
      table={() => stateTable(sketch)}
      draw={draw}
      hover={() => "crosshair"}
      grab={grab}
    />
  );
}

function Editor({ setup }: { setup: MemorySetup }): JSX.Element {
  const session = useSession();
  const shown = useShown<MemoryFrame>();
  const { sketch, stored, store, reshape } = useDrawings(setup);
  const { rows, columns, values } = sketch;
  const target = Math.min(shown.frame.target, stored.length - 1);
  const { name, cells } = stored[target];
  const redraw = (drawn: ArrayLike<number>): void => {
    if (digitsOf(drawn) !== digitsOf(values)) session.changeView({ sketch: digitsOf(drawn) });
  };
  /** It keeps the focus while it has nothing to do, and takes a double click as one. */
  const action = (
    label: string,
    able: boolean,
    act: () => void,
    primary?: boolean,
  ): JSX.Element => (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      aria-disabled={!able}
      onClick={({ detail }) => able && detail < 2 && !session.runner.opening.peek() && act()}
    >
      <span>{label}</span>
    </button>
  );
  const inked = values.includes(1);
  return (
    <div class="sketching">
      <Pad sketch={sketch} />
      <div class="group">
        <p class="hint">Drag to draw. Start on an inked cell to erase.</p>
        {action(
          "Store this pattern",
          inked,
          () => store([...stored, { cells: sketch, name: unusedName(stored) }], stored.length, []),
          true,
        )}
        {action("Clear the sketch", inked, () => redraw([]))}
        <div class="row named">
          <select
            aria-label="Stored pattern"
            value={target}
            onChange={({ currentTarget }) => startFrom(session, shown, currentTarget.selectedIndex)}
          >
            {stored.map((pattern, k) => (
              <option key={k} value={k}>
                {pattern.name}
              </option>
            ))}
          </select>
          <input
            key={`${target} ${name}`}
            aria-label="Name of the pattern"
            placeholder="Rename"
            maxLength={40}
            onChange={({ currentTarget: { value } }) =>
              value.trim() && store(stored.with(target, { cells, name: value.trim() }), target)
            }
          />
        </div>
        {action(`Copy ${name}`, true, () => redraw(cells.values))}
        {action(`Remove ${name}`, stored.length > 1, () => store(stored.toSpliced(target, 1), 0))}
        <Slider
          label="Rows"
          whole
          min={1}
          max={longestSide}
          value={rows}
          onChange={(height, gesture) => reshape([height, columns], gesture)}
        />
        <Slider
          label="Columns"
          whole
          min={1}
          max={longestSide}
          value={columns}
          onChange={(width, gesture) => reshape([rows, width], gesture)}
        />
      </div>
    </div>
  );
}

/** Draws, stores, names and removes patterns, on a grid of any shape. */
export function Sketch(): JSX.Element | null {
  const setup = useMemoryView("setup");
  if (!setup) return null;
  return (
    <>
      <Shelf setup={setup} />
      <Editor setup={setup} />
    </>
  );
}
