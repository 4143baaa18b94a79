import type { Attributes, JSX } from "preact";
import type { Vote } from "../../../../../wasm/library/generated/networks/hopfield.ts";
import { compact, indices } from "../../../../data/arrays.ts";
import { Figure } from "../../../../draw/Figure.tsx";
import { type Drag, type Gestures, nearestMark } from "../../../../draw/gestures.ts";
import { useAnswerHidden } from "../../../../draw/overlay.tsx";
import { type Box, contains, type Pen, type Point } from "../../../../draw/pen.ts";
import { type Cells, cellAt } from "../../../../draw/raster.ts";
import { useDisplaySetting, useSession, useShared, useShown } from "../../../../shell/hooks.ts";
import { counted, number } from "../../../../ui/format.ts";
import { verdictWords } from "../../explain/explain.ts";
import {
  hasWeights,
  isGray,
  type MemoryFrame,
  type MemoryShown,
  neuronsOf,
  outputShading,
  patternCells,
  patternName,
  useMemoryView,
} from "../../run.ts";
import { proportions, stateTable } from "../outputs.ts";
import { useStateGestures, useTool } from "../state-gestures.ts";
import { useLandscape } from "./landscape.ts";
import { useLean, useSignalTime } from "./motion.ts";
import {
  drawNeurons,
  mostBodies,
  type NeuronLayout,
  type Neurons,
  onRing,
  type Wires,
} from "./neurons.ts";
import { drawBare, drawParts, type Part } from "./parts.ts";
import { balanceOf, blendPart, outcomeOf, votePart } from "./vote.ts";

interface Layout {
  neurons?: NeuronLayout;
  landscape?: Box;
}

interface NetworkProps extends Attributes {
  /** A drawing that takes the place of the state, and the gestures that change it. */
  pad?: Gestures<Box> & { sketch: Cells };
  /** Plays on once a smudge is finished. */
  eager?: boolean;
}

/** The vote of the neuron under the pointer, or else this step's. */
function useVote(shown: MemoryShown, pointed: number | null, wanted: boolean): Vote | undefined {
  const n = neuronsOf(shown);
  const pointing = !useSession().playback.playing.value && pointed !== null && pointed < n;
  const request = pointing ? { neuron: pointed } : {};
  const costly = n * shown.frame.overlaps.length > 30_000;
  const vote = useMemoryView("vote", wanted ? request : null, costly ? "rest" : "step");
  return vote && vote.neuron < n ? vote : undefined;
}

/** Before anything is stored, the wires are there but carry no votes. */
function wiresOf(shown: MemoryShown, vote: Vote, faint: boolean): Wires {
  const n = neuronsOf(shown);
  if (n > mostBodies) return { ...vote, voters: vote.voters.slice(0, 32), faint };
  if (shown.frame.step > 0 || vote.voterCount > 0 || n > 160 || !hasWeights(shown))
    return { ...vote, faint: faint || vote.pattern !== undefined };
  const voters = indices(n).filter((j) => j !== vote.neuron);
  return { neuron: vote.neuron, voters, votes: voters.map(() => 0) };
}

function neuronWords(shown: MemoryShown, neurons: Neurons, vote?: Vote): Omit<Part, "draw"> {
  const count = counted(neuronsOf(shown), "neuron");
  if (neurons.paint === "input")
    return { paint: "input", title: "Your drawing", line: "Drag to draw, or to erase." };
  if (vote?.pattern !== undefined) {
    const title = `Storing ${patternName(shown, vote.pattern)}`;
    return { paint: "output", title, line: "The wires learn to hold it." };
  }
  const pixels = neurons.state.rows > 1 && shown.scene.Stage === undefined;
  const large = neuronsOf(shown) > mostBodies || isGray(shown) ? "" : "Large is on. ";
  const line = `${large}${onRing(neurons) ? "Click to flip." : "Drag to smudge."}`;
  const drawn = neurons.wires?.voters.length ?? 0;
  const wires = `${number(drawn)} of ${number(vote?.voterCount)} wires`;
  const folded = vote && vote.voterCount > drawn;
  return {
    paint: "unit",
    title: pixels ? `${count}, one per pixel` : count,
    line,
    note: folded ? [`The strongest ${wires}.`, wires] : undefined,
  };
}

/** Smudging or drawing on the neurons, and turning the terrain. */
function useStageGestures(
  brush: Gestures<Box>,
  turning: Gestures<Box> | undefined,
  { pad, eager }: NetworkProps,
): Gestures<Layout> {
  const session = useSession();
  const { state } = useShown<MemoryFrame>().frame;
  const pointed = useShared<number | null>("neuron", null);
  const [tool] = useTool();
  const neuronAt = (at: Point | null, { neurons }: Layout): number | null => {
    if (!at || !neurons) return null;
    return neurons.ring
      ? nearestMark(state.columns, neurons.at, at, neurons.size / 2)
      : cellAt(state, neurons.box, at);
  };
  const onTerrain = (at: Point | null, { landscape }: Layout): boolean =>
    !!(at && turning && landscape && contains(landscape, at));
  const thenPlay = (drag: Drag | undefined): Drag | undefined =>
    drag &&
    ((at, done) => {
      drag(at, done);
      if (done && eager && !pad) session.playback.play();
    });
  return {
    hover(at, layout) {
      pointed.value = neuronAt(at, layout);
      if (pointed.value !== null) return layout.neurons?.ring ? "pointer" : "crosshair";
      return onTerrain(at, layout) ? "grab" : "";
    },
    grab(at, layout) {
      const { neurons, landscape } = layout;
      if (landscape && onTerrain(at, layout)) return turning?.grab?.(at, landscape);
      return neurons && !neurons.ring ? thenPlay(brush.grab?.(at, neurons.box)) : undefined;
    },
    click(at, layout) {
      const neuron = neuronAt(at, layout);
      if (neuron === null) return;
      const value = tool === "hide" ? null : state.values[neuron] === 1 ? -1 : 1;
      session.edit(
        tool === "update" ? { kind: "update", neuron } : { kind: "set", neurons: [neuron], value },
      );
    },
    turn: turning?.turn,
  };
}

/** The neurons, the vote of one of them, and the ball that rolls down the energy. */
export function Network(props: NetworkProps): JSX.Element | null {
  const { pad } = props;
  const shown = useShown<MemoryFrame>();
  const { frame } = shown;
  const gray = isGray(shown);
  const setup = useMemoryView("setup");
  const [partCount] = useDisplaySetting<number>("parts", 3);
  const pointed = useShared<number | null>("neuron", null).value;
  const answerHidden = useAnswerHidden();
  const vote = useVote(shown, pointed, !gray && !pad && !answerHidden && partCount > 1);
  const balance =
    vote && (frame.step > 0 || vote.voterCount > 0) ? balanceOf(shown, vote) : undefined;
  const lean = useLean(balance);
  const time = useSignalTime();
  const { playback } = useSession();
  const racing = playback.playing.value && playback.glide === 0;
  const landscape = useLandscape(setup, !!pad || vote?.pattern !== undefined);
  const brush = useStateGestures(shown, setup);
  const gestures = useStageGestures(pad ?? brush, landscape?.turning, props);
  if (!setup) return null;

  const storing = vote?.pattern !== undefined && vote.pattern < setup.patterns.rows;
  const neurons: Neurons = {
    state: pad?.sketch ?? (storing ? patternCells(setup, vote.pattern ?? 0) : frame.state),
    shading: pad ? { ramp: "ink", domain: [-1, 1] } : outputShading(shown, setup),
    levels: gray ? "gray" : "two",
    paint: pad ? "input" : storing ? "output" : undefined,
    wires: vote && wiresOf(shown, vote, racing || (!!frame.verdict && pointed === null)),
    weights: frame.weights,
    names: shown.data.neuronNames as string[] | undefined,
  };
  const draw = (pen: Pen): Layout => {
    const layout: Layout = {};
    const parts: Part[] = [
      {
        ...neuronWords(shown, neurons, vote),
        draw(_, room) {
          layout.neurons = drawNeurons(pen, { ...neurons, time: time.value }, room);
        },
      },
      gray ? blendPart(shown) : votePart(shown, balance, lean),
      {
        ...(landscape ?? { paint: "output", title: "", line: "" }),
        draw(_, room) {
          layout.landscape = room;
          landscape?.draw(pen, room);
        },
      },
    ];
    const ratio = onRing(neurons) ? 1 : proportions(frame.state);
    if (pen.bare) drawBare(pen, parts);
    else drawParts(pen, parts.slice(0, Math.max(1, partCount)), ratio);
    return layout;
  };
  const verdict = verdictWords(shown);
  const description = compact(
    `${counted(neuronsOf(shown), "neuron")}.`,
    vote &&
      balance &&
      `Neuron ${number(vote.neuron + 1)} weighs ${balance.on.text} against ${balance.off.text}, and ${outcomeOf(vote)}.`,
    partCount > 2 && landscape?.description,
    verdict && `${verdict}.`,
  );
  return (
    <Figure<Layout>
      name="Network"
      description={description.join(" ")}
      table={() => stateTable(neurons.state)}
      draw={draw}
      {...gestures}
    />
  );
}
