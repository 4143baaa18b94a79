import { type Signal, useSignal } from "@preact/signals";
import type { DOMAttributes } from "preact";
import { useRef } from "preact/hooks";
import type { Point } from "./pen.ts";

/** Follows a drag. `done` is true at its last point. */
export type Drag = (at: Point, done: boolean) => void;

/** What a person can do on a figure. `Layout` is whatever its `draw` returned. */
export interface Gestures<Layout> {
  /** The pointer is at `at`, or has left. May return a CSS cursor. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most handlers return nothing
  hover?(at: Point | null, layout: Layout): string | void;
  /** A press. Return a Drag to take hold; otherwise a finger may scroll the page, and a tap is a `click`. */
  grab?(at: Point, layout: Layout): Drag | undefined;
  click?(at: Point, layout: Layout): void;
  /** The keys A, D, W and S, as a drag of so many pixels. */
  turn?(by: Point): void;
}

/** Which of `count` marks is nearest to `at`, if one is within `reach` pixels. */
export function nearestMark(
  count: number,
  place: (i: number) => Point,
  at: Point | null,
  reach: number,
): number | null {
  let [nearest, least]: [number | null, number] = [null, reach];
  for (let i = 0; at && i < count; i++) {
    const { x, y } = place(i);
    const away = Math.hypot(x - at.x, y - at.y);
    if (away < least) [nearest, least] = [i, away];
  }
  return nearest;
}

/** A drag that starts only once the pointer has moved. Without a move, it is a tap. */
export function dragOrTap(from: Point, start: () => Drag, tap?: () => void, slack = 3): Drag {
  let drag: Drag | undefined;
  return (at, done) => {
    if (Math.hypot(at.x - from.x, at.y - from.y) >= slack) drag ??= start();
    if (drag) drag(at, done);
    else if (done) tap?.();
  };
}

const moves: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const turns: Record<string, Point> = {
  a: { x: -20, y: 0 },
  d: { x: 20, y: 0 },
  w: { x: 0, y: -20 },
  s: { x: 0, y: 20 },
};

export const turningHelp = "A, D, W and S turn the surface.";
export const keyboardHelp =
  "Arrow keys move a pointer, finely with Shift. Enter presses, and lets go.";

interface Wiring {
  /** Where the keyboard's pointer is, while it is in use. */
  crosshair: Signal<Point | null>;
  handlers: DOMAttributes<HTMLCanvasElement>;
}

/** Turns a mouse, a finger or the keyboard into the same gestures. */
export function useGestures<Layout>(gestures: Gestures<Layout>, layout: () => Layout): Wiring {
  const crosshair = useSignal<Point | null>(null);
  const held = useRef<{ drag?: Drag; last: Point } | null>(null);

  const place = (event: PointerEvent): Point => {
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const press = (at: Point): void => {
    held.current = { drag: gestures.grab?.(at, layout()), last: at };
  };
  const move = (at: Point, element: HTMLElement): void => {
    if (held.current?.drag) {
      held.current.last = at;
      held.current.drag(at, false);
    } else {
      element.style.cursor = gestures.hover?.(at, layout()) ?? "";
    }
  };
  const release = (clicked: Point | null): void => {
    const hold = held.current;
    held.current = null;
    if (hold?.drag) hold.drag(hold.last, true);
    else if (hold && clicked) gestures.click?.(clicked, layout());
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const element = event.currentTarget as HTMLElement;
    const { clientWidth: width, clientHeight: height } = element;
    const from = crosshair.value ?? { x: width / 2, y: height / 2 };
    if (event.key in moves) {
      const [dx, dy] = moves[event.key].map((way) => way * (event.shiftKey ? 2 : 12));
      crosshair.value = {
        x: Math.max(0, Math.min(width - 1, from.x + dx)),
        y: Math.max(0, Math.min(height - 1, from.y + dy)),
      };
      move(crosshair.value, element);
    } else if (gestures.turn && event.key in turns && !event.ctrlKey && !event.metaKey) {
      gestures.turn(turns[event.key]);
    } else if (event.key === "Enter") {
      crosshair.value = from;
      const wasHolding = held.current !== null;
      if (!wasHolding) press(from);
      if (wasHolding || !held.current?.drag) release(from);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  return {
    crosshair,
    handlers: {
      onKeyDown,
      onPointerDown(event) {
        if (event.button !== 0) return;
        move(place(event), event.currentTarget);
        press(place(event));
        if (held.current?.drag) event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove: (event) => move(place(event), event.currentTarget),
      onPointerUp: (event) => release(place(event)),
      onPointerCancel: () => release(null),
      onPointerLeave(event) {
        release(null);
        // A finger leaves when it lifts, and what it tapped should stay marked.
        if (event.pointerType !== "touch") gestures.hover?.(null, layout());
      },
      onTouchStart(event) {
        if (held.current?.drag) event.preventDefault();
      },
      // A click must not take the focus, or the arrow keys would stop stepping the run.
      onMouseDown: (event) => event.preventDefault(),
      onBlur() {
        release(null);
        crosshair.value = null;
        gestures.hover?.(null, layout());
      },
    },
  };
}
