import type { Drag, Gestures } from "../../../draw/gestures.ts";
import type { Box, Point } from "../../../draw/pen.ts";
import { cellAt } from "../../../draw/raster.ts";
import { useDisplaySetting, useSession, useShown } from "../../../shell/hooks.ts";
import { isGray, type MemorySetup, type MemoryShown } from "../run.ts";
import { brushStroke } from "./outputs.ts";

/** What a press on the state does. When updates are made by hand, it starts out making them. */
export function useTool(): [string, (tool: string) => void] {
  return useDisplaySetting<string>(
    "tool",
    useShown().recipe.params.update === "manual" ? "update" : "brush",
  );
}

/** Brushing, hiding and updating by hand, on any picture of the state. */
export function useStateGestures(
  shown: MemoryShown,
  setup: MemorySetup | undefined,
): Gestures<Box> {
  const session = useSession();
  const { state } = shown.frame;
  const [tool] = useTool();
  const updates = tool === "update" && !isGray(shown);
  const grab = (at: Point, box: Box): Drag | undefined => {
    const first = cellAt(state, box, at);
    if (first === null || !setup || updates) return undefined;
    const off = isGray(shown) ? setup.low : -1;
    const opposite = state.values[first] > (setup.low + setup.high) / 2 ? off : setup.high;
    const value = tool === "hide" ? null : opposite;
    const edit = session.beginEdit();
    const neurons = new Set<number>();
    return brushStroke(state, box, at, (covered) => {
      const before = neurons.size;
      for (const neuron of covered) neurons.add(neuron);
      if (neurons.size > before) edit({ kind: "set", neurons: [...neurons], value });
    });
  };
  const click = (at: Point, box: Box): void => {
    const neuron = cellAt(state, box, at);
    if (neuron !== null && updates) session.edit({ kind: "update", neuron });
  };
  return { grab, click };
}
