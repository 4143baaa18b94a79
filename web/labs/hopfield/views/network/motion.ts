import type { Signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useClock, useGlide, useSession } from "../../../../shell/hooks.ts";
import { type Balance, leanOf } from "./balance.ts";

/** The time in seconds while signals move along the wires, which is in slow play. */
export function useSignalTime(): Signal<number | undefined> {
  const { playback } = useSession();
  return useClock(playback.playing.value && playback.glide > 0);
}

export function useLean(balance: Balance | undefined): number {
  const lean = leanOf(balance);
  return useGlide(useMemo(() => Float64Array.of(lean), [lean]))[0];
}
