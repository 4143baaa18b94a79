import { useEffect, useState } from "preact/hooks";
import type { Session } from "../shell/run/session.ts";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ?? "Trefoil";
  }, [title]);
}

/** Whether a media query holds, now and as the window changes. */
export function useMedia(query: string): boolean {
  const [, refresh] = useState({});
  useEffect(() => {
    const list = matchMedia(query);
    list.onchange = () => refresh({});
    return () => {
      list.onchange = null;
    };
  }, [query]);
  return matchMedia(query).matches;
}

/** Rests while `element` is scrolled out of sight, also by a page that embeds this one. */
export function usePauseOutOfSight(
  { playback }: Session,
  element = (): Element | null => document.body,
): void {
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      playback.setHidden(!entries.at(-1)?.isIntersecting),
    );
    observer.observe(element() ?? document.body);
    return () => observer.disconnect();
  }, [playback]);
}
