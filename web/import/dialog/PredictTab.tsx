import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TextTable } from "../../draw/Numbers.tsx";
import { gatherBlob } from "../../shell/results/chunks.ts";
import { csvLines, firstRows } from "../../shell/results/csv.ts";
import type { Results } from "../../shell/results/io.ts";
import { resultsOf } from "../../shell/results/results.ts";
import { save } from "../../shell/results/save.ts";
import type { Session } from "../../shell/run/session.ts";
import { Action, ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { number } from "../../ui/format.ts";
import { TrefoilError } from "../../worker/protocol.ts";
import { useReading } from "../reader/reader.ts";
import { answerRows } from "./answers.ts";
import { useImport } from "./context.ts";
import { FileHead, Notices, Picker, ReadingState } from "./parts.tsx";

/** How many columns and rows are shown. All of them are saved. */
const [widest, longest] = [24, 200];

interface AnswersProps {
  file: File;
  session: Session;
  results: Results;
  onBack(): void;
}

function Answers({ file, session, results, onBack }: AnswersProps): JSX.Element {
  const { io } = useImport().labs[0];
  const reading = useReading(file);
  const done = useSignal(0);
  const { value, error, pending } = useAwaited(
    async (signal) => {
      if (!reading.value) return null;
      if (reading.value.kind !== "table")
        throw new TrefoilError("type", "file", "New rows must come as a table.");
      const progress = (share: number): void => {
        done.value = share;
      };
      const outputs = io.outputs(await resultsOf(session, { signal, progress }));
      const predictor = await outputs.predictor?.();
      if (!predictor) return null;
      const columnNames = results.table.columns.map(({ name }) => name);
      const labelName = results.table.columns.find(({ role }) => role === "label")?.name;
      const { inputNames, targetNames, classes } = predictor;
      const learned = { inputNames, targetNames, classes, columnNames, labelName };
      const rows = await reading.reader.call("newRows", learned);
      const notices = [...rows.notices, ...reading.value.preview.notices];
      return { ...(await answerRows({ ...predictor, labelName }, rows)), notices };
    },
    [reading.value],
  );
  return (
    <>
      <FileHead name={file.name} onBack={onBack} />
      <ReadingState reading={reading} />
      <ErrorText error={error} />
      {reading.value && pending && <progress aria-label="Answering" value={done} />}
      {value && (
        <>
          {value.score && (
            <p role="status">
              <strong>{value.score}</strong>
            </p>
          )}
          <TextTable
            name="Answers"
            columns={value.csvTable.header.slice(0, widest)}
            rows={firstRows(value.csvTable.rows, longest).map((row) => row.slice(0, widest))}
          />
          {value.csvTable.rows.length > longest && (
            <p class="hint">
              The first {longest} of {number(value.csvTable.rows.length)} rows are shown.
            </p>
          )}
          <Notices notices={value.notices} />
          <div class="row finish">
            <Action
              primary
              run={async () =>
                save(results, "answers", "csv", await gatherBlob(csvLines(value.csvTable)))
              }
            >
              Save as CSV
            </Action>
          </div>
        </>
      )}
    </>
  );
}

interface PredictProps {
  session: Session;
  file: File | undefined;
  onFiles(files: File[]): void;
}

/** The trained network's answers for rows that it has not seen. */
export function PredictTab({ session, file, onFiles }: PredictProps): JSX.Element {
  const { io } = useImport().labs[0];
  const { value, error } = useAwaited(async () => {
    session.seek(Infinity);
    const results = await resultsOf(session);
    return { results, predictor: await io.outputs(results).predictor?.() };
  }, []);
  if (!value)
    return error ? <ErrorText error={error} /> : <progress aria-label="Finishing the run" />;
  const { results, predictor } = value;
  if (!predictor) return <p>This scene’s network takes no new rows.</p>;
  if (file)
    return (
      <Answers
        key={file}
        file={file}
        results={results}
        session={session}
        onBack={() => onFiles([])}
      />
    );
  const names = predictor.inputNames;
  const listed = `${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : ""}`;
  return (
    <>
      <p>
        The network answers as it stands at the end of its run, after {number(results.frame.step)}{" "}
        steps.
      </p>
      <Picker
        kinds={`A table with the columns it learned from: ${listed}`}
        placeholder="Or type or paste rows here, one on each line, with the numbers in that order"
        onFiles={onFiles}
      />
    </>
  );
}
