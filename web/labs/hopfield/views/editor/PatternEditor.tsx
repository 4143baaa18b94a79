import type { JSX } from "preact";
import { Figure } from "../../../../draw/Figure.tsx";
import { type Box, fitted, inset, type Pen, wholeBox } from "../../../../draw/pen.ts";
import type { Cells } from "../../../../draw/raster.ts";
import { useSession, useShown } from "../../../../shell/hooks.ts";
import { Button } from "../../../../ui/Button.tsx";
import { byIndex, Select } from "../../../../ui/Choices.tsx";
import { counted } from "../../../../ui/format.ts";
import { Slider } from "../../../../ui/Slider.tsx";
import { type MemoryFrame, type MemorySetup, useMemoryView } from "../../run.ts";
import { drawOutputs, proportions, stateTable } from "../outputs.ts";
import { StoredPatterns, startFrom } from "../StoredPatterns.tsx";
import { type Drawings, digitsOf, longestSide, unusedName, useDrawings } from "./drawings.ts";
import { useSketchGestures } from "./gestures.ts";

function drawSketch(pen: Pen, sketch: Cells): Box {
  const box = fitted(inset(wholeBox(pen), 2), proportions(sketch));
  drawOutputs(pen, sketch, box, { ramp: "ink", domain: [-1, 1] });
  return box;
}

function Pad({ sketch }: Pick<Drawings, "sketch">): JSX.Element {
  const { rows, columns, values } = sketch;
  return (
    <Figure<Box>
      name="Sketch"
      description={`A grid of ${rows} by ${columns} with ${counted(values.filter((value) => value === 1).length, "cell")} inked. Drag to draw, or from an inked cell to erase.`}
      table={() => stateTable(sketch)}
      draw={(pen) => drawSketch(pen, sketch)}
      {...useSketchGestures(sketch)}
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
    if (digitsOf(drawn) !== digitsOf(values)) session.changeDisplay({ sketch: digitsOf(drawn) });
  };
  /** It keeps the focus while it has nothing to do, and takes a double click as one. */
  const action = (
    label: string,
    able: boolean,
    act: () => void,
    primary?: boolean,
  ): JSX.Element => (
    <Button
      primary={primary}
      aria-disabled={!able}
      onClick={({ detail }) => able && detail < 2 && !session.runner.opening.peek() && act()}
    >
      <span>{label}</span>
    </Button>
  );
  const inked = values.includes(1);
  return (
    <div class="pattern-editor">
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
          <Select
            name="Stored pattern"
            options={byIndex(stored.map((pattern) => pattern.name))}
            value={target}
            onChange={(k) => startFrom(session, shown, k)}
          />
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
        {["Rows", "Columns"].map((label, k) => (
          <Slider
            key={label}
            label={label}
            whole
            min={1}
            max={longestSide}
            value={[rows, columns][k]}
            onChange={(side, gesture) => reshape([rows, columns].with(k, side), gesture)}
          />
        ))}
      </div>
    </div>
  );
}

/** Draws, stores, names and removes patterns, on a grid of any shape. */
export function PatternEditor(): JSX.Element | null {
  const setup = useMemoryView("setup");
  if (!setup) return null;
  return (
    <>
      <StoredPatterns setup={setup} />
      <Editor setup={setup} />
    </>
  );
}
