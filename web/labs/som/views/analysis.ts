import { useShared, useView } from "../../../shell/hooks.ts";
import type { Analysis, MapFrame, MapShown } from "../run.ts";

/** A finished map counts all its rows unasked up to this many multiply-adds: a few seconds. */
const mostWorkUnasked = 1e11;

interface Counting {
  analysis?: Analysis;
  /** Counts all the rows, at the step on screen. Undefined once that is under way. */
  countAll?(): void;
}

/** The analysis of a sample of the rows, or of all of them. */
export function useAnalysis({ frame, data }: MapShown, wanted: boolean): Counting {
  const askedAt = useShared<MapFrame | null>("countAll", null);
  const live = useView("som", wanted ? { name: "analysis" } : null);
  const quick = data.count * frame.points.rows * data.low.length <= mostWorkUnasked;
  const sampled = live !== undefined && live.counted < data.count;
  const asked = sampled && (askedAt.value === frame || (quick && frame.status !== "running"));
  const all = useView("som", asked ? { name: "analysis", all: true } : null, "rest");
  const analysis = all ?? live;
  return {
    analysis: analysis?.hits.length === frame.points.rows ? analysis : undefined,
    countAll: asked
      ? undefined
      : () => {
          askedAt.value = frame;
        },
  };
}
