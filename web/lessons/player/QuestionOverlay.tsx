import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { nearestMark } from "../../draw/gestures.ts";
import { Key } from "../../draw/legend.tsx";
import type { Overlays } from "../../draw/overlay.tsx";
import type { Places, Point } from "../../draw/pen.ts";
import type { Prediction } from "../types.ts";
import type { ActiveQuestion, LessonPlayer } from "./LessonPlayer.ts";
import { mostButtons } from "./QuestionCard.tsx";

// A question on the stage. The panel offers the same choice to the keyboard and the screen reader.

/** How near an item, in pixels, a press must be in order to mean it. */
const reach = 48;
/** With more items than this, only the one under the pointer is ringed. */
const mostRings = 40;

type ActivePrediction = ActiveQuestion & { prediction: Prediction };

/** The question, while its own step or the one that answers it is on screen. */
function shownQuestion(player: LessonPlayer): ActivePrediction | null {
  const [asking, past] = [player.asking.value, player.past.value];
  return asking?.prediction && (past === 0 || past === 1) ? (asking as ActivePrediction) : null;
}

function standing(
  option: number,
  { prediction, outcome }: ActivePrediction,
): "open" | "right" | "wrong" | null {
  if (!outcome) return "open";
  if (option === prediction.right) return "right";
  return option === outcome.guess ? "wrong" : null;
}

const signs = { open: "", right: "✓", wrong: "×" };

function at({ x, y }: Point): Record<string, string> {
  return { "--x": `${x}px`, "--y": `${y}px` };
}

interface LayerProps {
  player: LessonPlayer;
  asking: ActivePrediction;
  places: Places;
}

/** Rings on the things to point at. A press means the nearest. */
function Rings(
  props: Omit<LayerProps, "places"> & { spots: Point[]; subject: Point },
): JSX.Element {
  const { player, asking, spots, subject } = props;
  const near = useSignal(-1);
  const nearest = (event: MouseEvent): number => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    const pointer = { x: event.clientX - left, y: event.clientY - top };
    return nearestMark(spots.length, (i) => spots[i], pointer, reach) ?? -1;
  };
  const gestures = {
    onPointerMove(event: PointerEvent): void {
      near.value = nearest(event);
    },
    onPointerLeave(): void {
      near.value = -1;
    },
    onClick(event: MouseEvent): void {
      if (nearest(event) >= 0) player.answer(nearest(event));
    },
  };
  return (
    <div class="rings" {...gestures}>
      {spots.map((spot, i) => {
        const state = standing(i, asking);
        const pointed = state === "open" && i === near.value;
        // A tag points away from the subject, so as not to cover it.
        const side = spot.y > subject.y ? "below" : "above";
        if (!state || (state === "open" && !pointed && spots.length > mostRings)) return null;
        return (
          <span
            key={i}
            class={`ring ${state} ${side}${pointed ? " pointed" : ""}`}
            style={at(spot)}
          >
            {(pointed || state !== "open" || spots.length <= mostButtons) && (
              <span class="tag">
                {signs[state]} {asking.prediction.options[i].label}
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}

/** Options that are no things on the stage, set beside the thing that they are about. */
function Chips({
  player,
  asking,
  spot,
}: Omit<LayerProps, "places"> & { spot: Point }): JSX.Element {
  return (
    <div class="chips" style={at(spot)}>
      {asking.prediction.options.map(({ label, paint }, i) => {
        const state = standing(i, asking);
        return (
          state && (
            <button
              type="button"
              key={i}
              class={`button ${state}`}
              tabIndex={-1}
              onClick={() => player.answer(i)}
            >
              {signs[state]} {paint !== undefined && <Key label={label} paint={paint} />} {label}
            </button>
          )
        );
      })}
    </div>
  );
}

function Layer({ player, asking, places }: LayerProps): JSX.Element | null {
  const { subject, options } = asking.prediction;
  const spot = "item" in subject ? places.item?.(subject.item) : places.point?.(subject.point);
  const spots = options.flatMap(({ item }) =>
    item === undefined ? [] : (places.item?.(item) ?? []),
  );
  if (!spot) return null;
  return (
    <div
      class={asking.outcome ? "on-stage answered" : "on-stage"}
      aria-hidden="true"
      style={{ "--size": `${Math.max(26, (places.size ?? 0) + 12)}px` }}
    >
      {spots.length > 0 ? (
        <Rings player={player} asking={asking} spots={spots} subject={spot} />
      ) : (
        <Chips player={player} asking={asking} spot={spot} />
      )}
      <span class={"item" in subject ? "subject item" : "subject point"} style={at(spot)}>
        {"label" in subject && !asking.outcome && <span class="tag">{subject.label}</span>}
      </span>
    </div>
  );
}

/** What the stage needs in order to show a lesson's questions. */
export function questionOverlays(player: LessonPlayer): Overlays {
  return {
    answerHidden: player.answerHidden,
    Overlay({ places }) {
      const asking = shownQuestion(player);
      return asking && places.value ? (
        <Layer player={player} asking={asking} places={places.value} />
      ) : null;
    },
    Item({ index, children }) {
      const asking = shownQuestion(player);
      const option = asking?.prediction.options.findIndex(({ item }) => item === index) ?? -1;
      const state = asking && option >= 0 && standing(option, asking);
      if (!state) return <span>{children}</span>;
      return (
        <button type="button" class={`button pick ${state}`} onClick={() => player.answer(option)}>
          {signs[state]} {children}
        </button>
      );
    },
  };
}
