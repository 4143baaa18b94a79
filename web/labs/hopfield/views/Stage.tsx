import type { JSX } from "preact";
import { useSession, useShown } from "../../../shell/hooks.ts";
import type { StageView } from "../../../shell/lab.ts";
import { Segmented } from "../../../ui/Choices.tsx";
import { lazy } from "../../../ui/Lazy.tsx";
import { hasWeights, isGray, isTour, type MemoryFrame, mostColumns, neuronsOf } from "../run.ts";
import { Network } from "./network/Network.tsx";
import { Recall } from "./Recall.tsx";
import { useTool } from "./state-gestures.ts";

const States = lazy(() => import("./States.tsx"), "States");
const Weights = lazy(() => import("./Weights.tsx"), "Weights");
const Landscape = lazy(() => import("./Landscape.tsx"), "Landscape");
const Columns = lazy(() => import("./Columns.tsx"), "Columns");
const PatternEditor = lazy(() => import("./editor/PatternEditor.tsx"), "PatternEditor");
const TourNetwork = lazy(() => import("./network/TourNetwork.tsx"), "TourNetwork");
const TourStage = lazy(() => import("./scenes/Tour.tsx"), "TourStage");

/** The views that suit this network, whatever its size and rule. A scene's own view replaces Recall. */
export function useViews(): StageView[] {
  const shown = useShown<MemoryFrame>();
  const network = { key: "network", label: "Network" };
  if (isTour(shown)) {
    return [
      { key: "tour", label: "Tour", View: TourStage },
      { ...network, View: TourNetwork },
    ];
  }
  const [n, first] = [neuronsOf(shown), shown.scene.Stage];
  const tabs: StageView[] = first ? [] : [{ key: "recall", label: "Recall", View: Recall }];
  if (isGray(shown) && shown.data.neuronNames && n <= mostColumns)
    tabs.unshift({ key: "columns", label: "Columns", View: Columns });
  if (hasWeights(shown)) tabs.push({ key: "weights", label: "Weights", View: Weights });
  if (shown.frame.stateNumber === undefined) {
    tabs.push({ key: "landscape", label: "Landscape", View: Landscape });
  } else {
    tabs.splice(n <= 6 ? 0 : 1, 0, { key: "states", label: "States", View: States });
  }
  tabs.splice(first ? 0 : 1, 0, { ...network, View: Network });
  const drawable = !first && !isGray(shown) && n <= 4096 && shown.recipe.params.rule !== "given";
  if (drawable && shown.frame.overlaps.length <= 400)
    tabs.push({ key: "draw", label: "Draw", View: PatternEditor });
  return tabs;
}

/** The order of a sweep, typed as the page counts: from 1. */
function OrderBox(): JSX.Element {
  const session = useSession();
  const shown = useShown<MemoryFrame>();
  const n = neuronsOf(shown);
  const text = ((shown.recipe.params.order ?? []) as number[]).map((i) => i + 1).join(", ");
  const set = (typed: string): void => {
    const order = typed
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map((word) => Number(word) - 1);
    if (order.every((i) => Number.isInteger(i) && i >= 0 && i < n)) {
      session.change({ params: { order: order.length > 0 ? order : undefined } });
    } else {
      session.notice.value = `An order is a list of neurons from 1 to ${n}, such as 3, 1, 2.`;
    }
  };
  return (
    <label class="group">
      <span class="eyebrow">Order of the neurons</span>
      <input
        key={text}
        defaultValue={text}
        placeholder="3, 1, 2"
        onChange={(event) => set(event.currentTarget.value)}
      />
    </label>
  );
}

export function Tools(): JSX.Element {
  const shown = useShown();
  return (
    <>
      <TouchTool />
      {shown.recipe.params.update === "given" && !isGray(shown) && <OrderBox />}
    </>
  );
}

/** What a press on the state does. */
function TouchTool(): JSX.Element | null {
  const shown = useShown<MemoryFrame>();
  const [tool, setTool] = useTool();
  if (isTour(shown) || (neuronsOf(shown) <= 6 && !isGray(shown))) return null;
  const tools = { brush: "Brush", hide: "Hide" };
  const options: Record<string, string> = isGray(shown) ? tools : { ...tools, update: "Update" };
  return (
    <div class="group">
      <h2 class="eyebrow">Touch the state</h2>
      <Segmented
        name="What a press on the state does"
        options={options}
        value={tool}
        onChange={setTool}
      />
    </div>
  );
}
