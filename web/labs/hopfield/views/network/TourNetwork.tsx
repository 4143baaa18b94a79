import type { JSX } from "preact";
import { compact, indices, rowsOf } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import { type Box, fitted, inset, type Pen, type Point } from "../../../../draw/pen.ts";
import { useShown } from "../../../../shell/hooks.ts";
import { counted, number } from "../../../../ui/format.ts";
import type { Grid } from "../../../../worker/protocol.ts";
import { cityName } from "../../explain/tour.ts";
import type { TourFrame } from "../../run.ts";
import { stateTable } from "../outputs.ts";
import { bounds, drawTour, useMap } from "../scenes/Tour.tsx";
import { type Balance, drawBalance, type Pan } from "./balance.ts";
import { useLean, useSignalTime } from "./motion.ts";
import { drawNeurons, type Wires } from "./neurons.ts";
import { drawBare, drawParts, type Part } from "./parts.ts";

type Update = NonNullable<TourFrame["event"]>;

/** The neurons of the same city or the same position. Each pushes down by its output. */
function rivalsOf({ rows: n, values }: Grid, { city, position }: Update): Wires {
  const neuron = city * n + position;
  const voters = indices(n)
    .flatMap((k) => [city * n + k, k * n + position])
    .filter((j) => j !== neuron && values[j] > 0.005)
    .sort((a, b) => values[b] - values[a]);
  return { neuron, voters, votes: voters.map((j) => -values[j]) };
}

function balanceOf({ row, column, distance, own, bias, before, after }: Update): Balance {
  const pan = (sign: number, side: string): Pan => {
    const part = (term: number): number => Math.max(0, sign * term);
    const votes = part(row) + part(column) + part(distance) + part(own);
    return { votes, bias: part(bias), text: `${number(votes + part(bias), 2)} ${side}` };
  };
  const outcome = after > before ? "It rises" : after < before ? "It falls" : "It stays";
  return { on: pan(1, "up"), off: pan(-1, "down"), outcome };
}

function placesIn(room: Box, plane: Grid): Point[] {
  const [[left, right], [bottom, top]] = bounds(plane, 0.05);
  const box = fitted(inset(room, 12), (right - left) / (top - bottom));
  return rowsOf(plane).map(([x, y]) => ({
    x: box.x + (box.width * (x - left)) / (right - left),
    y: box.y + (box.height * (top - y)) / (top - bottom),
  }));
}

/** The tour network's neurons, the pushes on the one that moves most, and the tour that they spell. */
export function TourNetwork(): JSX.Element {
  const shown = useShown<TourFrame>();
  const { outputs, status, tour, length } = shown.frame;
  const event = shown.frame.event ?? undefined;
  const map = useMap();
  const balance = event && balanceOf(event);
  const lean = useLean(balance);
  const time = useSignalTime();
  const wires = event && status === "running" ? rivalsOf(outputs, event) : undefined;
  const shading = { ramp: "sequential", domain: [0, 1] } as const;
  const who = event && `${cityName(shown, event.city)} at position ${event.position + 1}`;
  const parts: Part[] = [
    {
      paint: "unit",
      title: counted(outputs.values.length, "neuron"),
      line: "A row for each city, and a column for each position.",
      note: ["Only the wires from its row and its column are drawn.", "Not all wires are drawn."],
      draw: (pen, room) =>
        drawNeurons(
          pen,
          { state: outputs, shading, levels: "amounts", wires, time: time.value },
          room,
        ),
    },
    {
      paint: "focus",
      title: "The vote",
      line: who ? `The pushes on ${who}.` : "No neuron has moved yet.",
      draw: (pen, room) => drawBalance(pen, balance, lean, room),
    },
    {
      paint: "output",
      title: "The tour",
      line: "A leg is as bold as the neurons are sure of it.",
      draw: (pen, room) => map && drawTour(pen, shown, placesIn(room, map.plane), !pen.bare),
    },
  ];
  const description = compact(
    `${counted(outputs.values.length, "neuron")}, one for each city and position.`,
    balance && `${who} is pushed ${balance.on.text} and ${balance.off.text}.`,
    tour ? `They spell a tour of length ${number(length, 4)}.` : "They spell no valid tour.",
  );
  return (
    <Figure
      name="Network"
      description={description.join(" ")}
      table={() => stateTable(outputs)}
      draw={(pen: Pen) => (pen.bare ? drawBare(pen, parts) : drawParts(pen, parts, 1))}
    />
  );
}
