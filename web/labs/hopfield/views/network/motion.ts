import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { useGlide, useSession } from "../../../../shell/hooks.ts";
import { useMedia } from "../../../../ui/hooks.ts";
import { type Balance, leanOf } from "./balance.ts";

/** The time in seconds while signals move along the wires, which is in slow play. */
export function useSignalTime(): number | undefined {
  const { playback } = useSession();
  const still = useMedia("(prefers-reduced-motion: reduce)");
  const moving = playback.playing.value && playback.glide > 0 && !still;
  const tick = useSignal(0);
  useEffect(() => {
    if (!moving) return;
    const request = requestAnimationFrame(() => tick.value++);
    return () => cancelAnimationFrame(request);
  }, [moving, tick.value]);
  return moving ? performance.now() / 1000 : undefined;
}

export function useLean(balance: Balance | undefined): number {
  const lean = leanOf(balance);
  return useGlide(useMemo(() => Float64Array.of(lean), [lean]))[0];
}
