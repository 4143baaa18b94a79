import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { LabEntry } from "../../shell/lab.ts";
import { plainIdentity } from "../../shell/results/columns.ts";
import { ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Checkbox, Segmented, Select } from "../../ui/Choices.tsx";
import { counted } from "../../ui/format.ts";
import type { TableUse } from "../io.ts";
import type { Coded } from "../parse/coding.ts";
import { looksLikePlaces, type Needs, type Role, type Series, suggest } from "../parse/roles.ts";
import type { FileReading } from "../reader/reader.ts";
import type { Preview } from "../reader/reader.worker.ts";
import { Columns, SeriesFields } from "./Columns.tsx";
import { useImport } from "./context.ts";
import { Notices } from "./parts.tsx";
import { type Destination, UseData } from "./UseData.tsx";

const seriesKey = "Forecast a series";

const isSameUse = ({ needs: a }: TableUse, { needs: b }: TableUse): boolean =>
  a.supervised === b.supervised && a.places === b.places;

function summary({ inputs, targetNames, labelName, series }: Coded): string {
  if (series) return `A series of ${counted(inputs.rows, "value")}.`;
  const outcome = labelName
    ? `; the label is “${labelName}”`
    : targetNames.length > 0
      ? `; the target is “${targetNames.join("”, “")}”`
      : "";
  return `${counted(inputs.rows, "row")} of ${counted(inputs.columns, "input")}${outcome}.`;
}

type TableProps = { preview: Preview; reading: FileReading };

function FileOptions({ preview, reading }: TableProps): JSX.Element {
  const { sheets, header } = preview;
  return (
    <>
      {sheets.length > 1 && (
        <Select
          name="Sheet"
          options={sheets}
          value={reading.options.sheet ?? sheets[0]}
          onChange={(sheet) => reading.choose({ sheet, header: undefined })}
        />
      )}
      <Checkbox
        label="The first row names the columns"
        checked={header}
        onChange={() => reading.choose({ header: !header })}
      />
    </>
  );
}

/** Shows how a table was read, and lets a person say what each column is for. */
export function TablePreview(props: TableProps & { title: string }): JSX.Element {
  const { title, preview, reading } = props;
  const context = useImport();
  const { entry, io } = context.labs[0];
  const { columns, rows } = preview;
  const [chosen, setChosen] = useState<string | null>(null);
  // By name, so that the choices outlast reading the file again.
  const [changed, setChanged] = useState(new Map<string, Role>());
  const [ownSeries, setSeries] = useState<Series | null>(null);

  const likely =
    (looksLikePlaces(columns) && io.tables.find(({ needs }) => needs.places)) || io.tables[0];
  const use = io.tables.find(({ name }) => name === chosen) ?? likely;
  const suggested = useMemo(() => suggest(columns, rows, use.needs), [preview, use]);
  const lastNumber = columns.findLastIndex(({ kind }) => kind === "number");
  const asSeries = chosen === null ? suggested.series !== null : chosen === seriesKey;
  const series = asSeries
    ? (ownSeries ?? suggested.series ?? { column: lastNumber, ahead: 1 })
    : null;
  const roles = columns.map(({ name }, j) => changed.get(name) ?? suggested.roles[j]);

  const code = (needs: Needs): Promise<Coded> =>
    reading.reader.call("code", { roles, series }, needs);
  const { value, error, pending } = useAwaited(async () => {
    const coded = await code(use.needs);
    return { coded, imported: use.open(coded) };
  }, [preview, use, JSON.stringify([roles, series])]);

  const setRole = (column: number, role: Role): void => {
    // There is one label, and never a target beside it.
    const displaced = (old: Role): boolean =>
      (role === "label" && old === "target") ||
      ((role === "label" || role === "target") && old === "label");
    const next = new Map(changed);
    for (const [j, old] of roles.entries()) if (displaced(old)) next.set(columns[j].name, "unused");
    setChanged(next.set(columns[column].name, role));
  };
  const choose = (key: string): void => {
    setChosen(key);
    setChanged(new Map());
  };
  const destinationOf = (lab: LabEntry, { name, needs, open }: TableUse): Destination => ({
    entry: lab,
    name,
    async prepare() {
      const coded = value && needs === use.needs ? value.coded : await code(needs);
      const { rowNumbers, inputNames, labelName } = coded;
      const columnNames = columns.map((column) => column.name);
      const { recipe, ...rest } = open(coded);
      const table = plainIdentity(recipe.data, { rowNumbers, inputNames, labelName, columnNames });
      return { ...rest, title, recipe: { ...recipe, data: { ...recipe.data, table } } };
    },
  });
  const others = context.labs
    .slice(1)
    .flatMap((lab) =>
      lab.io.tables
        .filter((other) => isSameUse(other, use))
        .map((other) => destinationOf(lab.entry, other)),
    );
  const uses = [
    ...io.tables.map(({ name }) => name),
    ...(use.needs.supervised && lastNumber >= 0 ? [seriesKey] : []),
  ];
  return (
    <>
      <div class="row">
        {uses.length > 1 && (
          <Segmented
            name="Use"
            options={uses}
            value={asSeries ? seriesKey : use.name}
            onChange={choose}
          />
        )}
        <FileOptions preview={preview} reading={reading} />
      </div>
      {series && <SeriesFields columns={columns} series={series} onChange={setSeries} />}
      <Columns
        columns={columns}
        rows={rows}
        needs={use.needs}
        roles={series ? null : roles}
        reasons={suggested.reasons}
        onRole={setRole}
        onKind={(name, kind) =>
          reading.choose({ kinds: { ...reading.options.kinds, [name]: kind } })
        }
      />
      <Notices
        notices={[
          ...(value?.coded.notices ?? []),
          ...(value?.imported.notices ?? []),
          ...preview.notices,
        ]}
      />
      <div class="row finish">
        {error ? <ErrorText error={error} /> : <p>{value && summary(value.coded)}</p>}
        <UseData
          key={value}
          destination={destinationOf(entry, use)}
          others={others}
          disabled={pending || reading.pending || !value}
        >
          Use this data
        </UseData>
      </div>
    </>
  );
}
