import { useEffect, useLayoutEffect, useState } from "preact/hooks";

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

type Listeners = { [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type]) => void };

/** Listens on the window for as long as the component lasts, with its latest handlers. */
export function useListeners(listeners: Listeners, capture = false): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const [type, listener] of Object.entries(listeners))
      addEventListener(type, listener as EventListener, { capture, signal: listening.signal });
    return () => listening.abort();
  });
}
