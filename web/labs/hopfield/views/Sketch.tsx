import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Figure } from "../../../draw/Figure.tsx";
import { counted } from "../../../draw/format.ts";
import type { Drag } from "../../../draw/gestures.ts";
import { type Box, fitted, type Pen, type Point } from "../../../draw/pen.ts";
import { type Cells, cellAt } from "../../../draw/raster.ts";
import { Slider } from "../../../draw/Slider.tsx";
import { useSession, useShown, useViewSetting } from "../../../shell/hooks.ts";
import {
  changeData,
  type MemoryFrame,
  patternCells,
  patternName,
  useMemoryView,
} from "../memory.ts";
import { brushed, drawOutputs, proportions } from "./outputs.ts";
import { stateTable } from "./Recall.tsx";
import { Shelf } from "./Shelf.tsx";

const longestSide = 64;

/** The same picture on a grid of another shape, as -1 and 1. */
function stretched({ rows, columns, values }: Cells, [height, width]: number[]): number[] {
  return Array.from({ length: height * width }, (_, i) => {
    const row = Math.floor(((Math.floor(i / width) + 0.5) * rows) / height);
    const column = Math.floor((((i % width) + 0.5) * columns) / width);
    return values[row * columns + column] === 1 ? 1 : -1;
  });
}

/** Draws, stores and removes patterns, on a grid of any shape. */
export function Sketch(): JSX.Element | null {
  const session = useSession();
  const shown = useShown<MemoryFrame>();
  const setup = useMemoryView("setup");
  // The sketch is a view setting, a digit for each cell, so that a link or a reload keeps it.
  const [digits, setDigits] = useViewSetting<string>("sketch", "");
  // A series of reshapings starts from the same pictures, so that a coarse grid on the way loses nothing.
  const originals = useRef<{ cells: Cells; name: string }[] | null>(null);
  if (!setup) return null;
  const { rows, columns } = setup.probe;
  const { target } = shown.frame;
  const values = Array.from({ length: rows * columns }, (_, i) => (digits[i] === "1" ? 1 : -1));
  const sketch = { rows, columns, values };
  const keep = (cells: ArrayLike<number>): void =>
    setDigits(Array.from(cells, (cell) => (cell === 1 ? 1 : 0)).join(""));
  const stored = Array.from({ length: setup.patterns.rows }, (_, k) => ({
    cells: patternCells(setup, k),
    name: setup.names[k],
  }));

  const store = (patterns: typeof stored, cue: number, shape = [rows, columns]): void => {
    if (patterns !== originals.current) originals.current = null;
    const cleared = Object.fromEntries(
      Object.keys({ ...shown.data, ...shown.recipe.data }).map((key) => [key, undefined]),
    );
    const sameNeurons = shape[0] * shape[1] === values.length;
    const data = {
      ...cleared,
      ...(sameNeurons && { neuronNames: shown.data.neuronNames }),
      shape,
      patterns: patterns.map(({ cells }) => stretched(cells, shape)),
      names: patterns.map(({ name }) => name),
    };
    const perNeuron = sameNeurons ? {} : { thresholds: undefined, order: undefined };
    changeData(
      session,
      shown,
      { data, params: { ...perNeuron, cue, start: "pattern", binarize: "none" } },
      patterns.length,
    );
  };
  const reshape = (height: number, width: number): void => {
    if (
      ![height, width].every((side) => Number.isInteger(side) && side >= 1) ||
      height * width > longestSide ** 2
    ) {
      session.notice.value = `A grid to draw on has whole sides, and at most ${counted(longestSide ** 2, "cell")}.`;
      return;
    }
    originals.current ??= stored;
    keep(stretched(sketch, [height, width]));
    store(originals.current, target, [height, width]);
  };

  const grab = (at: Point, box: Box): Drag | undefined => {
    let last = cellAt(sketch, box, at);
    if (last === null) return undefined;
    const ink = values[last] === 1 ? -1 : 1;
    const drag: Drag = (to) => {
      const cell = cellAt(sketch, box, to);
      if (cell === null) return;
      for (const i of brushed(sketch, last ?? cell, cell)) values[i] = ink;
      last = cell;
      keep(values);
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
  const name = patternName(shown, target);
  const inked = values.filter((value) => value === 1).length;

  return (
    <>
      <Shelf setup={setup} />
      <div class="split">
        <div class="pane" style={{ flexGrow: 2 }}>
          <Figure<Box>
            name="Sketch"
            description={`A grid of ${rows} by ${columns} with ${counted(inked, "cell")} inked. Drag to draw, or from an inked cell to erase.`}
            table={() => stateTable(sketch)}
            draw={draw}
            hover={() => "crosshair"}
            grab={grab}
          />
        </div>
        <div class="pane">
          <p class="hint">Drag to draw. Start on an inked cell to erase.</p>
          <button
            type="button"
            class="button primary"
            disabled={inked === 0}
            onClick={() => {
              store([...stored, { cells: sketch, name: "" }], stored.length);
              setDigits("");
            }}
          >
            Store this pattern
          </button>
          <button type="button" class="button" onClick={() => setDigits("")}>
            Clear the sketch
          </button>
          <button type="button" class="button" onClick={() => keep(stored[target].cells.values)}>
            Copy {name}
          </button>
          <button
            type="button"
            class="button"
            disabled={stored.length < 2}
            onClick={() => store(stored.toSpliced(target, 1), 0)}
          >
            Remove {name}
          </button>
          <Slider
            label="Rows"
            whole
            min={1}
            max={longestSide}
            value={rows}
            onChange={(height) => reshape(height, columns)}
          />
          <Slider
            label="Columns"
            whole
            min={1}
            max={longestSide}
            value={columns}
            onChange={(width) => reshape(rows, width)}
          />
        </div>
      </div>
    </>
  );
}
