import "./stop.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { OverlayContext } from "../../draw/overlay.tsx";
import { LabPage } from "../../shell/LabPage.tsx";
import { presenting } from "../../shell/presenter.ts";
import { useRouter } from "../../shell/router.ts";
import { useListeners } from "../../ui/hooks.ts";
import { type Chapter, outlineRoute, stopRoute } from "../course.ts";
import { savedLessons } from "../savedLessons.ts";
import type { Lesson } from "../types.ts";
import { LessonPlayer } from "./LessonPlayer.ts";
import { questionOverlays } from "./QuestionOverlay.tsx";
import { StopPanel } from "./StopPanel.tsx";

export interface StopPageProps {
  id: string;
  lesson: Lesson;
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
function useClicker(player: LessonPlayer): void {
  const keydown = (event: KeyboardEvent): void => {
    const paging = event.key === "PageDown" || event.key === "PageUp";
    if (!paging || !presenting.peek() || (event.target as Element).closest("dialog")) return;
    event.preventDefault();
    if (event.key === "PageDown") player.advance();
    else player.go(player.index.peek() - 1);
  };
  useListeners({ keydown }, true);
}

/** Another tab may move or delete the stop on screen. */
function useOtherTabs(player: LessonPlayer, id: string, editing: boolean): void {
  const keys = savedLessons.value[id]?.keys;
  const before = useRef(keys);
  useLayoutEffect(() => {
    const [index, old] = [player.visit.peek()?.index, before.current];
    before.current = keys;
    if (!keys || !old || index === undefined || keys[index] === old[index]) return;
    if (keys.includes(old[index])) player.renumber(keys.indexOf(old[index]));
    else if (editing) location.hash = outlineRoute(id);
    else player.go(Math.min(index, keys.length - 1));
  }, [keys]);
}

/** A lesson on screen, one stop at a time. */
export function StopPage(props: StopPageProps): JSX.Element {
  const { id, lesson, first, query, editing } = props;
  const { labs } = useRouter();
  const player = useMemo(() => new LessonPlayer(lesson, labs), []);
  const overlay = useMemo(() => questionOverlays(player), [player]);
  const [visit, busy] = [player.visit.value, player.busy.value];
  const addressed = useRef(first);
  player.lesson = lesson;
  useClicker(player);
  useEffect(() => {
    player.go(first);
    return () => player.close();
  }, []);
  useOtherTabs(player, id, editing);
  useLayoutEffect(() => {
    if (!visit) return;
    const route = stopRoute(id, lesson, visit.index);
    const fragment = `#${route}${editing ? "/edit" : ""}${query && `?${query}`}`;
    // The browser's Back goes to the stop before. A link followed meanwhile is left alone.
    const turned = addressed.current !== visit.index && !editing;
    if (location.hash.startsWith(`#lessons/${id}`))
      history[turned ? "pushState" : "replaceState"](null, "", fragment);
    addressed.current = visit.index;
    scrollTo(0, 0);
  }, [visit]);

  const failure = player.failure.value;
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
  const panel = <StopPanel {...props} player={player} visit={visit} />;
  const answerHidden = !editing && player.answerHidden.value;
  return (
    <div
      class={answerHidden ? "lesson asking" : "lesson"}
      aria-busy={busy}
      data-hide={editing ? undefined : stop.hide?.join(" ")}
    >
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
