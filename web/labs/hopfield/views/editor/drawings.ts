import { times } from "../../../../data/arrays.ts";
import type { Cells } from "../../../../draw/raster.ts";
import { useDisplaySetting, useSession, useShared, useShown } from "../../../../shell/hooks.ts";
import type { Display } from "../../../../shell/lab.ts";
import type { ChangeOptions } from "../../../../shell/run/session.ts";
import type { Gesture } from "../../../../shell/run/undo.ts";
import { counted } from "../../../../ui/format.ts";
import {
  changeData,
  type MemoryFrame,
  type MemorySetup,
  patternCells,
  patternName,
} from "../../run.ts";
import { resampled } from "./resample.ts";

export const longestSide = 64;

interface Pattern {
  cells: Cells;
  name: string;
}

/** The sketch is a display setting, a digit for each cell, so that a link or a reload keeps it. */
export function digitsOf(cells: ArrayLike<number>): string {
  const digits = Array.from(cells, (cell) => (cell === 1 ? 1 : 0));
  return digits.includes(1) ? digits.join("") : "";
}

export function unusedName(patterns: Pattern[]): string {
  let number = patterns.length + 1;
  while (patterns.some(({ name }) => name === `pattern ${number}`)) number++;
  return `pattern ${number}`;
}

export interface Drawings {
  sketch: Cells & { values: number[] };
  /** Each has a name, so that none is renumbered when another goes. */
  stored: Pattern[];
  store(patterns: Pattern[], cue: number, sketch?: ArrayLike<number>): void;
  /** Stores the sketch, starts from it, and clears it. The run waits just before it is stored. */
  storeSketch(display: Display): void;
  reshape(shape: number[], gesture?: Gesture): void;
}

export function useDrawings(setup: MemorySetup): Drawings {
  const session = useSession();
  const shown = useShown<MemoryFrame>();
  const [digits] = useDisplaySetting<string>("sketch", "");
  // The pictures before a series of reshapings, so that a coarse grid on the way loses nothing.
  const originals = useShared<Cells[]>("originals", []);
  const { rows, columns } = setup.probe;
  const values = times(rows * columns, (i) => (digits[i] === "1" ? 1 : -1));
  const sketch = { rows, columns, values };
  const stored = times(setup.patterns.rows, (k) => ({
    cells: patternCells(setup, k),
    name: patternName(shown, k),
  }));

  const replace = (
    patterns: Pattern[],
    cue: number,
    drawn: ArrayLike<number>,
    shape: number[],
    { display, ...options }: ChangeOptions & { display?: Display } = {},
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
      { data, params, display: { ...display, sketch: digitsOf(drawn) } },
      { to: patterns.length, ...options },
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
    replace(patterns, shown.frame.target, resampled(drawn, shape), shape, { gesture });
  };
  return {
    sketch,
    stored,
    reshape,
    storeSketch(display) {
      const patterns = [...stored, { cells: sketch, name: unusedName(stored) }];
      replace(patterns, stored.length, [], [rows, columns], { display, to: stored.length });
    },
    store: (patterns, cue, drawn = values) => replace(patterns, cue, drawn, [rows, columns]),
  };
}
