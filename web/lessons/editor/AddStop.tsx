import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "../../shell/hooks.ts";
import { findScene, type Moment } from "../../shell/lab.ts";
import { useRouter } from "../../shell/router.ts";
import { useAwaited } from "../../ui/awaited.ts";
import { Button, LinkButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { outlineRoute } from "../course.ts";
import { most } from "../format.ts";
import {
  byRecency,
  changeStop,
  dropLesson,
  insertStop,
  keepLesson,
  loadSavedLessons,
  removeStop,
  savedLessons,
  setsOf,
  stopAt,
} from "../savedLessons.ts";
import type { Lesson, Stop } from "../types.ts";
import { StopFields, useAskable } from "./StopFields.tsx";

/** Where the new stop is. `fresh` says that its lesson was begun for it. */
interface Spot {
  id: string;
  key: string;
  fresh: boolean;
}

function lessonsWithRoom(): [string, Lesson][] {
  return byRecency().flatMap(([id, { lesson }]) =>
    lesson.stops.length < most.stops ? [[id, lesson]] : [],
  );
}

/** Puts a stop at the end of a lesson, or begins a lesson with it. */
function append(id: string | undefined, stop: Stop, sets: Lesson["sets"]): Spot {
  if (!id) {
    const count = byRecency().length;
    const title = count > 0 ? `My lesson ${count + 1}` : "My lesson";
    return { ...append(keepLesson({ version: 1, title, stops: [] }), stop, sets), fresh: true };
  }
  return { id, key: insertStop(id, Infinity, stop, sets), fresh: false };
}

function takeBack({ id, key, fresh }: Spot): void {
  removeStop(id, key);
  if (fresh && savedLessons.peek()[id]?.keys.length === 0) dropLesson(id);
}

/** Adds the moment on screen to the latest lesson at once, so that nothing typed here can be lost. */
export function AddStop({ onClose }: { onClose(): void }): JSX.Element | null {
  const { lab, moment } = useSession();
  const [spot, setSpot] = useState<Spot | null>(null);
  const entry = useRouter().entry(lab.id);
  const kinds = useAwaited(async () => entry?.questions?.(), []).value?.questions;
  const askable = useAskable(kinds);
  useEffect(() => {
    const now = moment.peek() as Moment;
    const title = (now.title ?? findScene(lab, now.scene).title).slice(0, most.title);
    Promise.all([setsOf(now), loadSavedLessons()]).then(([sets]) =>
      setSpot(append(lessonsWithRoom()[0]?.[0], { title, text: "", ...stopAt(now) }, sets)),
    );
  }, []);
  const lesson = spot && savedLessons.value[spot.id]?.lesson;
  const index = (spot && savedLessons.value[spot.id]?.keys.indexOf(spot.key)) ?? -1;
  const stop = lesson?.stops[index];
  if (!spot || !lesson || !stop) return null;

  const moveTo = (id: string): void => {
    takeBack(spot);
    setSpot(append(id, stop, lesson.sets));
  };
  const discard = (): void => {
    takeBack(spot);
    onClose();
  };
  return (
    <Dialog title={`Added as stop ${index + 1}`} onClose={onClose}>
      <label class="field">
        <span>Lesson</span>
        <select value={spot.id} onChange={(event) => moveTo(event.currentTarget.value)}>
          {[...new Map([[spot.id, lesson], ...lessonsWithRoom()])].map(([id, { title }]) => (
            <option key={id} value={id}>
              {title || "Untitled"}
            </option>
          ))}
          {!spot.fresh && <option value="">A new lesson</option>}
        </select>
      </label>
      <StopFields
        stop={stop}
        kinds={kinds}
        askable={askable}
        change={(change) => changeStop(spot.id, spot.key, change)}
      />
      <div class="row stop-actions">
        <LinkButton onClick={discard}>Remove this stop</LinkButton>
        <a class="button" href={`#${outlineRoute(spot.id)}`}>
          See the lesson
        </a>
        <Button primary onClick={(event) => event.currentTarget.closest("dialog")?.close()}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
