import type { ComponentChildren, JSX } from "preact";
import { indices, times } from "../../../data/arrays.ts";
import { Formula } from "../../../draw/Formula.tsx";
import { Numbers, Scroller } from "../../../draw/Numbers.tsx";
import { Item, useAnswerHidden } from "../../../draw/overlay.tsx";
import { as, elided, factor, num, tex, vector } from "../../../draw/tex.ts";
import { number } from "../../../ui/format.ts";
import { rowOf } from "../../../worker/protocol.ts";
import { batchRule, distanceTerms, onlineRule, w, x } from "../explain/explain.ts";
import { columnName, type MapProps, type MapShown, unitName } from "../run.ts";

const mostUnits = 6;

function full(values: ArrayLike<number> = []): string {
  return vector(values, 5, 5);
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h2 class="eyebrow">{title}</h2>
      {children}
    </section>
  );
}

function Line({ source, marked }: { source: string; marked?: boolean }): JSX.Element {
  return (
    <div class={marked ? "som-line marked" : "som-line"}>
      <Formula tex={source} />
    </div>
  );
}

/** All units of a small map; of a large one, those that come first by `rank`. */
function listedUnits({ frame }: MapShown, rank: (unit: number) => number): number[] {
  const all = indices(frame.points.rows);
  return all.length <= mostUnits ? all : all.sort((a, b) => rank(a) - rank(b)).slice(0, mostUnits);
}

function Distances({ map }: MapProps): JSX.Element | null {
  const { event } = map.frame;
  const { params } = map;
  const { squaredDistances: distances, unit: winner } = event;
  if (!distances || winner === null) return null;
  const scaled = params.scaling !== "none";
  const digits = scaled ? 3 : 5;
  const square = (x: number, w: number): string =>
    `(${as("input", num(x, digits))} - ${factor(w, digits)}){}^2`;
  const sum = (unit: number): string => distanceTerms(event, scaled, unit, square, 4);
  const units = listedUnits(map, (unit) => distances[unit]);
  const which = units.length < distances.length ? `the ${units.length} closest units` : "each unit";
  return (
    <Part title={`Squared distance to ${which}${scaled ? ", in scaled columns" : ""}`}>
      {units.map((unit) => {
        const result = num(distances[unit], scaled ? 4 : 7);
        const name = `D(${unitName(params, unit).replace(/[()]/g, "")})`;
        return (
          <Line
            key={unit}
            marked={unit === winner}
            source={`${name} = ${sum(unit)} = ${unit === winner ? as("focus", result) : result}`}
          />
        );
      })}
    </Part>
  );
}

function Update({ map: { frame, params } }: MapProps): JSX.Element | null {
  const { event } = frame;
  if (event.unit === null || !event.difference) return null;
  const rule =
    params.neighborhood === "bubble" || event.radius === 0
      ? tex`h = 1 \text{ where } d \le ${num(event.radius)}`
      : tex`h = \exp(-d^2 / (2 \cdot ${num(event.radius)}^2))`;
  return (
    <Part title={`Unit ${unitName(params, event.unit)} wins, and moves`}>
      <Line source={tex`${onlineRule}, \qquad ${rule}`} />
      <Line
        source={tex`${w} = ${as("focus", full(event.before))} + ${num(event.rate ?? 0, 5)} \cdot 1 \cdot ${full(event.difference)} = ${as("focus", full(event.after))}`}
      />
    </Part>
  );
}

function BatchSums({ map }: MapProps): JSX.Element | null {
  const { event } = map.frame;
  const { params } = map;
  const { hits, strengths, mass, unit, winners } = event;
  if (!hits || !strengths || !mass || unit === null) return null;
  const counting = [...hits.keys()]
    .filter((other) => hits[other] * strengths[other] > 0)
    .sort((a, b) => strengths[b] - strengths[a]);
  const term = (i: number): string =>
    tex`${num(strengths[counting[i]])} \cdot ${num(hits[counting[i]])}`;
  return (
    <>
      {winners && (
        <Part title="The winner of each row">
          <p>
            {Array.from(winners, (winner) =>
              Number.isNaN(winner) || winner < 0 ? "–" : unitName(params, winner),
            ).join(", ")}
          </p>
        </Part>
      )}
      <Part title={`Unit ${unitName(params, unit)} weighs each winner's rows by its nearness`}>
        <Line
          source={tex`\textstyle\sum h = ${elided(counting.length, term, " + ", 7) || 0} = ${num(mass[unit], 5)}`}
        />
        {mass[unit] > 0 && (
          <Line
            source={tex`${batchRule} = ${as("input", full(event.weightedSum))} \,/\, ${num(mass[unit], 5)} = ${as("focus", full(event.after))}`}
          />
        )}
      </Part>
    </>
  );
}

/** Before and after this step, with a unit in each column, as lecture notes print it. */
function WeightMatrix({ map, nowOnly }: MapProps & { nowOnly?: boolean }): JSX.Element | null {
  const {
    frame: { event, weights },
    params,
    data,
  } = map;
  if (!weights) return null;
  const units = listedUnits(
    map,
    (unit) =>
      event.squaredDistances?.[unit] ?? -(event.strengths?.[unit] ?? +(unit === event.unit)),
  );
  const matrices = nowOnly
    ? [{ name: "Weights now", grid: weights }]
    : [
        { name: "Weights before", grid: units.length <= 4 ? event.weightsBefore : undefined },
        { name: event.kind === "start" ? "Starting weights" : "Weights after", grid: weights },
      ];
  return (
    <div class="som-matrices">
      {matrices.map(({ name, grid }) => {
        if (!grid) return null;
        const columns = units.map((unit) => [...rowOf(grid, unit)]);
        const values = columns[0].flatMap((_, j) => columns.map((column) => column[j]));
        return (
          <Part
            key={name}
            title={
              units.length < grid.rows
                ? `${name}, for ${units.length} of ${number(grid.rows)} units`
                : name
            }
          >
            <Numbers
              name={name}
              cells={{ rows: grid.columns, columns: units.length, values }}
              rowName={(j) => columnName(data, j)}
              columnName={(k) => {
                const unit = `unit ${unitName(params, units[k])}`;
                return grid === weights ? <Item index={units[k]}>{unit}</Item> : unit;
              }}
              format={(value) => number(value, units.length <= 4 ? 5 : 3)}
              roleAt={(_, k) => (units[k] === event.unit && !nowOnly ? "focus" : null)}
              most={[16, mostUnits]}
            />
          </Part>
        );
      })}
    </div>
  );
}

function Inputs({ map: { data, frame } }: MapProps): JSX.Element | null {
  const { input, row } = frame.event;
  if (input) {
    return (
      <Part title={row === undefined ? "Your input" : `Input ${number(row + 1)}`}>
        <Line source={`${x} = ${as("input", full(input))}`} />
      </Part>
    );
  }
  const { inputs } = data;
  if (!inputs || inputs.rows > 8) return null;
  return (
    <Part title="Inputs">
      {times(inputs.rows, (i) => (
        <Line key={i} source={`${as("input", `x^{(${i + 1})}`)} = ${full(rowOf(inputs, i))}`} />
      ))}
    </Part>
  );
}

/** The step as a student would write it out. */
export function ByHand({ map }: MapProps): JSX.Element {
  // A question about the next step needs the weights, and not the working of the last.
  if (useAnswerHidden()) {
    return (
      <div class="som-hand">
        <WeightMatrix map={map} nowOnly />
      </div>
    );
  }
  return (
    <div class="som-hand">
      <Scroller name="By hand">
        <Inputs map={map} />
        <Distances map={map} />
        <Update map={map} />
        <BatchSums map={map} />
        <WeightMatrix map={map} />
      </Scroller>
    </div>
  );
}
