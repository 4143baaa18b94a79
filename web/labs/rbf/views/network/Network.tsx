import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Figure } from "../../../../draw/Figure.tsx";
import { type Drag, dragOrTap } from "../../../../draw/gestures.ts";
import type { Table } from "../../../../draw/Numbers.tsx";
import { clamped, contains, inset, type Point } from "../../../../draw/pen.ts";
import { useClock, useSession } from "../../../../shell/hooks.ts";
import { useTurning } from "../../../../shell/parts/angles.ts";
import { coordinates, counted } from "../../../../ui/format.ts";
import { rowOf } from "../../../../worker/protocol.ts";
import { type Data, type RbfFrame, useRbf } from "../../run.ts";
import { useHeldUnit } from "../editing.tsx";
import { drawNetwork, type NetworkPlaces } from "./draw.ts";
import { useNetwork } from "./hooks.ts";
import {
  className,
  type Floor,
  firing,
  type NetworkState,
  onFloor,
  sumText,
  unitCountOf,
} from "./state.ts";

function describe(state: NetworkState): string {
  const { data, view } = state;
  const input = data.variances ? "The chosen row" : `The input ${coordinates(view.input)}`;
  const answer =
    view.answer === undefined ? "" : `, so the answer is ${className(data, view.answer)}`;
  const sum = view.weights
    ? `The weighted sum is ${sumText(state)}${answer}.`
    : "There are no weights yet.";
  return `${input} goes to ${counted(unitCountOf(state), "hidden neuron")}. Neuron ${view.units[0] + 1} fires most, at ${firing(view.activations[0])}. ${sum}`;
}

function tableOf({ neurons, view, data }: NetworkState, frame: RbfFrame): Table {
  const rows: Table["rows"] = neurons.map(({ unit, activation, weight }) => [
    unit + 1,
    coordinates(rowOf(frame.plane, unit)),
    activation,
    weight ?? null,
    weight === undefined ? null : activation * weight,
  ]);
  if (view.weights)
    rows.push(
      ["bias and linear term", "", "", "", view.direct],
      ["sum over all neurons", "", "", "", view.sum],
    );
  return {
    columns: [
      "neuron",
      data.variances ? "center, projected" : "center",
      "activation",
      "weight",
      "product",
    ],
    rows,
  };
}

/** The `probe` setting for shares of the floor, with no more digits than a pixel tells apart. */
function probeSetting(floor: Floor, { x, y }: Point): string {
  const along = ([low, high]: Floor["x"], share: number): number => {
    const decimals = Math.max(0, Math.min(20, Math.ceil(2.5 - Math.log10(high - low))));
    return Number((low + share * (high - low)).toFixed(decimals));
  };
  return `${along(floor.x, x)},${along(floor.y, y)}`;
}

/** The network with its bumps and their sum. The probe can be dragged, and the surface turned. */
export function Network({ data }: { data: Data }): JSX.Element {
  const session = useSession();
  const { frame } = useRbf();
  const network = useNetwork(data);
  const turning = useTurning({ turn: -7, tilt: data.names.length === 1 ? 22 : 39 });
  const [dragging, setDragging] = useState(false);
  const time = useClock(dragging || session.playback.playing.value);
  const pointed = useHeldUnit();
  if (!network)
    return <p class="hint">{frame.centers.rows ? "" : "There is no neuron yet. Press Play."}</p>;
  const state = { ...network, angles: turning.angles };
  const { floor, view } = state;

  const inPanel = (at: Point, { panel }: NetworkPlaces): Point => {
    const box = panel as NonNullable<typeof panel>;
    const { x, y } = clamped(at, box);
    return { x: (x - box.x) / box.width, y: 1 - (y - box.y) / box.height };
  };
  const onSurface = (at: Point, { drawn }: NetworkPlaces): Point => {
    const { x, y } = drawn.placeAt(at);
    return { x: (x + 1) / 2, y: (y / floor.depth + 1) / 2 };
  };
  /** How a press there would move the probe, if it would. */
  const handleAt = (at: Point, layout: NetworkPlaces): typeof inPanel | undefined => {
    if (layout.panel && contains(layout.panel, at)) return inPanel;
    const shares = onFloor(floor, view.place[0], view.place[1]);
    const probe = layout.drawn.on(2 * shares.x - 1, floor.depth * (2 * shares.y - 1));
    return Math.hypot(probe.x - at.x, probe.y - at.y) < 24 ? onSurface : undefined;
  };
  const moveProbe = (shares: Point, gesture?: object): void =>
    session.changeDisplay({ probe: probeSetting(floor, shares) }, gesture);
  const grab = (from: Point, layout: NetworkPlaces): Drag | undefined => {
    const place = handleAt(from, layout);
    const gesture = {};
    if (place) {
      if (place === inPanel) moveProbe(place(from, layout), gesture);
      return (at, done) => {
        setDragging(!done);
        moveProbe(place(at, layout), gesture);
      };
    }
    if (!contains(layout.surface, from)) return undefined;
    return dragOrTap(
      from,
      () => turning.grab(from),
      () => moveProbe(onSurface(from, layout)),
    );
  };
  const hover = (at: Point | null, layout: NetworkPlaces): string => {
    pointed.value = layout.tiles.find((tile) => at && contains(inset(tile, -3), at))?.unit;
    if (at && handleAt(at, layout)) return "move";
    return at && contains(layout.surface, at) ? "grab" : "";
  };
  return (
    <Figure<NetworkPlaces>
      name="The network"
      description={describe(state)}
      table={() => tableOf(state, frame)}
      draw={(pen) => drawNetwork(pen, { ...state, pointed: pointed.value, time: time.value })}
      hover={hover}
      grab={grab}
      turn={turning.turn}
    />
  );
}
