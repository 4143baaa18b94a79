import "./stop.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { OverlayContext } from "../draw/overlay.tsx";
import { LabPage } from "../shell/LabPage.tsx";
import type { LabEntry } from "../shell/lab.ts";
import type { Lesson } from "../shell/lesson.ts";
import { presenting } from "../shell/presenter.ts";
import { type Chapter, stopRoute } from "./course.ts";
import { onStage } from "./OnStage.tsx";
import { StopPanel } from "./StopPanel.tsx";
import { Walk } from "./walk.ts";

export interface PathProps {
  id: string;
  lesson: Lesson;
  labs: LabEntry[];
  /** The stop to open. */
  first: number;
  /** Of the address, where it carries the lesson. */
  query: string;
  /** Whether the lesson is kept in this browser. */
  own: boolean;
  editing: boolean;
  /** The lesson that follows in the course. */
  next?: Chapter;
}

/** In presenter mode a clicker goes through the stops, and not through the steps of the run. */
function useClicker(walk: Walk): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const paging = event.key === "PageDown" || event.key === "PageUp";
      if (!paging || !presenting.peek() || (event.target as Element).closest("dialog")) return;
      event.preventDefault();
      if (event.key === "PageDown") walk.advance();
      else walk.go(walk.index.peek() - 1);
    };
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, [walk]);
}

/** A lesson on screen, one stop at a time. */
export function Path(props: PathProps): JSX.Element {
  const { id, lesson, labs, first, query, editing } = props;
  const walk = useMemo(() => new Walk(lesson, labs), []);
  const overlay = useMemo(() => onStage(walk), [walk]);
  const [visit, busy] = [walk.visit.value, walk.busy.value];
  walk.lesson = lesson;
  useClicker(walk);
  useEffect(() => {
    walk.go(first);
    return () => walk.close();
  }, []);
  // Another tab may have deleted stops.
  useEffect(() => {
    if (walk.index.peek() >= lesson.stops.length) walk.go(lesson.stops.length - 1);
  }, [lesson]);
  useLayoutEffect(() => {
    if (!visit) return;
    const fragment = `#${stopRoute(id, visit.index)}${editing ? "/edit" : ""}${query && `?${query}`}`;
    // The person may have followed a link while the stop was opening.
    if (location.hash.startsWith(`#lessons/${id}`)) history.replaceState(null, "", fragment);
    scrollTo(0, 0);
  }, [visit]);

  const failure = walk.failure.value;
  if (failure) {
    return (
      <main class="message">
        <p class="card" role="alert">
          This lesson could not go on. {failure} Check the connection and reload.
        </p>
      </main>
    );
  }
  const stop = visit && lesson.stops[visit.index];
  if (!visit || !stop) return <main class="loading">Starting the engine…</main>;
  const panel = <StopPanel {...props} walk={walk} visit={visit} />;
  const secret = !editing && walk.secret.value;
  return (
    <div class={secret ? "lesson asking" : "lesson"} aria-busy={busy}>
      {visit.trouble ? (
        <main class="lab">
          <div class="panel">{panel}</div>
          <div class="card stage" role="alert">
            <h1>This stop cannot be shown</h1>
            <p>{visit.trouble}</p>
          </div>
        </main>
      ) : (
        <OverlayContext.Provider value={editing ? null : overlay}>
          <LabPage key={visit.session} session={visit.session} panel={() => panel} panelFirst />
        </OverlayContext.Provider>
      )}
    </div>
  );
}
