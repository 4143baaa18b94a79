import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { mountedFigures } from "../draw/Figure.tsx";
import { useSession } from "../shell/hooks.ts";
import { gatherBlob, jsonChunks } from "../shell/results/chunks.ts";
import { csvLines } from "../shell/results/csv.ts";
import type { LabIo, Outputs, Results } from "../shell/results/io.ts";
import { curvesTable, resultsOf } from "../shell/results/results.ts";
import { Solution, type Worked, workOut } from "../shell/results/Solution.tsx";
import { save, saveRecipe } from "../shell/results/save.ts";
import type { Session } from "../shell/run/session.ts";
import { Action, ErrorText } from "../ui/Action.tsx";
import { useAwaited } from "../ui/awaited.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { number } from "../ui/format.ts";
import type { Traces } from "../worker/protocol.ts";
import { toLatex, toMarkdown } from "./documents.ts";
import { figurePng, figureSvg, type MountedFigure } from "./figures.ts";

type LineProps = { name: string; hint?: string; children: ComponentChildren };

function Line({ name, hint, children }: LineProps): JSX.Element {
  return (
    <li>
      <span>
        {name} {hint && <span class="hint">{hint}</span>}
      </span>
      {children}
    </li>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      <ul class="downloads">{children}</ul>
    </section>
  );
}

const latest = (canvas: HTMLCanvasElement): MountedFigure =>
  mountedFigures.get(canvas) as MountedFigure;

async function wholeTraces({ runner }: Session): Promise<Traces> {
  await runner.rested();
  return runner.traces.peek() as Traces;
}

interface Exports {
  results: Results;
  outputs: Outputs;
  worked(signal?: AbortSignal): Promise<Worked>;
}

function Downloads({
  results,
  outputs,
  worked,
  onRead,
}: Exports & { onRead(): void }): JSX.Element {
  const session = useSession();
  const file = (
    name: string,
    format: string,
    extension: string,
    make: (signal: AbortSignal) => Promise<Blob | string>,
  ): JSX.Element => (
    <Action
      label={`${name} as ${format}`}
      run={async (signal) => {
        const contents = await make(signal);
        if (!signal.aborted) save(results, name, extension, contents);
      }}
    >
      {format}
    </Action>
  );
  const curves = {
    name: "Curves over the run",
    make: async () => curvesTable(await wholeTraces(session)),
  };
  const figures = [...mountedFigures].sort(([a], [b]) => b.width * b.height - a.width * a.height);
  return (
    <div class="two-columns">
      <div>
        <Group title="The network">
          <Line name="Recipe" hint="with its data; drop it on the page to open it again">
            <Action label="Recipe as JSON" run={() => saveRecipe(session)}>
              JSON
            </Action>
          </Line>
          <Line name="Model" hint="what has been learned">
            {file("Model", "JSON", "json", async (signal) =>
              gatherBlob(jsonChunks(await results.model()), signal),
            )}
          </Line>
          {outputs.script && (
            <Line name="Script" hint="gives the same answers in Python">
              {file("Script", "NumPy", "py", outputs.script)}
            </Line>
          )}
        </Group>
        <Group title="Tables">
          {[...outputs.csvTables, curves].map(({ name, make }) => (
            <Line key={name} name={name}>
              {file(name, "CSV", "csv", async (signal) =>
                gatherBlob(csvLines(await make()), signal),
              )}
            </Line>
          ))}
        </Group>
      </div>
      <div>
        <Group title="The arithmetic">
          <Line name="Worked solution">
            <Button onClick={onRead}>Read</Button>
            {file("Worked solution", "LaTeX", "tex", async (signal) =>
              toLatex(await worked(signal)),
            )}
            {file("Worked solution", "Markdown", "md", async (signal) =>
              toMarkdown(await worked(signal)),
            )}
          </Line>
        </Group>
        <Group title="Figures on screen">
          {figures.map(([canvas, figure]) => (
            <Line key={canvas} name={figure.name}>
              {figure.vector &&
                file(figure.name, "SVG", "svg", async () => figureSvg(latest(canvas)))}
              {file(figure.name, "PNG", "png", () => figurePng(latest(canvas)))}
            </Line>
          ))}
        </Group>
      </div>
    </div>
  );
}

function Reading({ worked }: Exports): JSX.Element {
  const { value, error } = useAwaited(worked, []);
  if (value) return <Solution worked={value} />;
  return error ? <ErrorText error={error} /> : <progress aria-label="Working it out" />;
}

interface ExportProps {
  load(): Promise<{ io: LabIo }>;
  onClose(): void;
}

export function ExportDialog({ load, onClose }: ExportProps): JSX.Element {
  const session = useSession();
  const [reading, setReading] = useState(false);
  const [finished, setFinished] = useState(false);
  const { value, error, pending } = useAwaited(
    async (signal): Promise<Exports> => {
      const [{ io }, results] = await Promise.all([load(), resultsOf(session, { signal })]);
      const worked: Exports["worked"] = (stop) => workOut(session.lab, io, results, stop);
      return { results, outputs: io.outputs(results), worked };
    },
    [finished],
  );
  const finish = (): void => {
    session.seek(Infinity);
    setFinished(true);
  };
  const frame = value?.results.frame;
  return (
    <Dialog title={reading ? "Worked solution" : "Export"} wide onClose={onClose}>
      <ErrorText error={error} />
      {pending && <progress aria-label="Running" />}
      {!pending && !reading && frame?.status === "running" && (
        <p class="row aside">
          These are the results at step {number(frame.step)}, before the run has ended.
          <Button onClick={finish}>Run to the end</Button>
        </p>
      )}
      {value &&
        !pending &&
        (reading ? (
          <Reading {...value} />
        ) : (
          <Downloads {...value} onRead={() => setReading(true)} />
        ))}
    </Dialog>
  );
}
