import type { ReadonlySignal } from "@preact/signals";
import { type ComponentChildren, type ComponentType, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Places } from "./pen.ts";

export interface OverlayProps {
  places: ReadonlySignal<Places | undefined>;
}

export interface ItemProps {
  index: number;
  children: ComponentChildren;
}

/** How a lesson's question gets onto the stage: over figures that set `pen.places`, and around `Item`s. */
export interface Overlays {
  Overlay: ComponentType<OverlayProps>;
  Item: ComponentType<ItemProps>;
  answerHidden: ReadonlySignal<boolean>;
}

export const OverlayContext = createContext<Overlays | null>(null);

/** Whether a question awaits its answer, so that a view must not draw what comes next. */
export function useAnswerHidden(): boolean {
  return useContext(OverlayContext)?.answerHidden.value ?? false;
}

/** The name of a unit, center or neuron in a table. A question can make it something to point at. */
export function Item(props: ItemProps): JSX.Element {
  const overlay = useContext(OverlayContext);
  return overlay ? <overlay.Item {...props} /> : <span>{props.children}</span>;
}
