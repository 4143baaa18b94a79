import { useListeners } from "../../ui/hooks.ts";
import { presenting } from "../presenter.ts";
import type { Session } from "../run/session.ts";

/** A button that was clicked keeps the focus, but should not keep the space bar from the player. */
let clicked: Element | null = null;

/** Whether the focused control has its own use for a key. */
export function isTaken({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  const element = target as HTMLElement;
  // A box that shows a setting has nothing of its own to undo, unless it is being typed in.
  if (ctrlKey || metaKey)
    return element.closest("dialog, textarea, .field input, [data-typing]") !== null;
  if (element.closest("dialog, textarea, select, input:not([type=range], [type=checkbox])"))
    return true;
  if (key === " ")
    return element.matches("button, summary, [type=checkbox]") && element !== clicked;
  return key.startsWith("Arrow") && element.matches("[type=range]:not(.timeline input), .scroller");
}

function actionOf(event: KeyboardEvent, session: Session): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey) {
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y")
      return () => session.history[key === "y" || event.shiftKey ? "redo" : "undo"]();
    return undefined;
  }
  if (session.display.peek().empty) return undefined;
  return {
    " ": () => session.playback.toggle(),
    ArrowRight: () => session.step(true),
    ArrowLeft: () => session.step(false),
    ...(presenting.peek() && {
      PageDown: () => session.step(true),
      PageUp: () => session.step(false),
      // A clicker's third button sends one of these.
      ".": () => session.playback.toggle(),
      b: () => session.playback.toggle(),
    }),
  }[event.key];
}

export function usePlayerKeys(session: Session): void {
  useListeners({
    keydown(event) {
      if (event.key === "Tab") clicked = null;
      const action = actionOf(event, session);
      if (!action || event.altKey || event.defaultPrevented || isTaken(event)) return;
      event.preventDefault();
      action();
    },
    pointerdown({ target }) {
      clicked = (target as Element).closest("button");
    },
  });
}
