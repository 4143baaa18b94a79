import { signal } from "@preact/signals";

/** Presenter mode: large type, the full screen, and a clicker's keys. */
export const presenting = signal(false);

function show(on: boolean): void {
  presenting.value = on;
  document.documentElement.classList.toggle("presenting", on);
}

export function togglePresenting(): void {
  show(!presenting.peek());
  // A frame may be refused the full screen, and then still gets the large type.
  if (presenting.peek()) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
  document.onfullscreenchange = () => document.fullscreenElement || show(false);
}
