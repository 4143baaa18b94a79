import type { JSX } from "preact";
import { mountedFigures } from "../../draw/Figure.tsx";
import { useSession } from "../../shell/hooks.ts";
import { keepNote, notes } from "../../shell/storage/store.ts";
import { Checkbox } from "../../ui/Choices.tsx";
import { Download, Group, Line, NumberBox } from "../parts.tsx";
import { type FigureOptions, figureFile, figureFormats } from "./formats.ts";

/** The width of the text on a page of A4 or Letter. */
const initial: FigureOptions = { width: 16, type: 9, showsStep: false };

/** The figures on screen as files. The options are kept, so that a thesis's figures come out alike. */
export function Figures(): JSX.Element {
  const session = useSession();
  const options = { ...initial, ...(notes.value.figures as Partial<FigureOptions>) };
  const set = (change: Partial<FigureOptions>): void =>
    keepNote("figures", { ...options, ...change });
  const figures = [...mountedFigures].sort(([a], [b]) => b.width * b.height - a.width * a.height);
  const boxes = (
    <>
      <NumberBox
        label="Width, cm"
        value={options.width}
        min={5}
        max={60}
        onChange={(width) => set({ width })}
      />
      <NumberBox
        label="Height, cm"
        placeholder="auto"
        value={options.height}
        min={3}
        max={60}
        onChange={(height) => set({ height })}
      />
      <NumberBox
        label="Type, pt"
        value={options.type}
        min={5}
        max={32}
        onChange={(type) => set({ type })}
      />
      <Checkbox
        label="Marks of this step"
        checked={options.showsStep}
        onChange={(showsStep) => set({ showsStep })}
      />
    </>
  );
  return (
    <Group title="Figures on screen" options={boxes}>
      {figures.map(([canvas, figure]) => (
        <Line key={canvas} name={figure.name}>
          {figureFormats.map((format) => (
            <Download
              key={format}
              name={figure.name}
              format={format}
              make={(signal) => figureFile(session, figure, format, options, signal)}
            />
          ))}
        </Line>
      ))}
    </Group>
  );
}
