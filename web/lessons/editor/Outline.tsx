import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LabEntry } from "../../shell/lab.ts";
import { isTaken } from "../../shell/parts/keys.ts";
import { useRouter } from "../../shell/router.ts";
import { Button, LinkButton } from "../../ui/Button.tsx";
import { number } from "../../ui/format.ts";
import { useListeners, useTitle } from "../../ui/hooks.ts";
import { IconButton } from "../../ui/Icon.tsx";
import { handoutRoute, lessonRoute, stopRoute } from "../course.ts";
import { most } from "../format.ts";
import { ShareLesson } from "../ShareLesson.tsx";
import {
  dropLesson,
  insertStop,
  moveStop,
  removeStop,
  renameLesson,
  savedLessons,
} from "../savedLessons.ts";
import type { Lesson, Stop } from "../types.ts";
import { Field } from "./StopFields.tsx";

interface OutlineProps {
  id: string;
  lesson: Lesson;
}

function whereabouts({ lab, at, dataTitle, question }: Stop, labs: LabEntry[]): string {
  const step = typeof at === "number" && `step ${number(at)}`;
  const name = labs.find(({ id }) => id === lab)?.name;
  return [name, dataTitle, step, question && "with a question"].filter(Boolean).join(" · ");
}

function Stops({ id, lesson }: OutlineProps): JSX.Element {
  const { labs } = useRouter();
  const { stops, sets } = lesson;
  const keys = savedLessons.value[id]?.keys ?? [];
  const list = useRef<HTMLOListElement>(null);
  const [removed, setRemoved] = useState<{ stop: Stop; index: number; sets: Lesson["sets"] }[]>([]);
  const [moved, setMoved] = useState<{ to: number; button: number } | null>(null);
  // The focus goes with a stop that moves, so that pressing again moves it further.
  useLayoutEffect(() => {
    if (moved) list.current?.children[moved.to].querySelectorAll("button")[moved.button].focus();
  }, [moved]);
  const move = (from: number, to: number): void => {
    if (!stops[to]) return;
    moveStop(id, keys[from], to);
    setMoved({ to, button: to < from ? 0 : 1 });
  };
  const remove = (index: number): void => {
    setRemoved([{ stop: stops[index], index, sets }, ...removed]);
    removeStop(id, keys[index]);
  };
  const [last, ...earlier] = removed;
  const restore = (): void => {
    insertStop(id, last.index, last.stop, last.sets);
    setRemoved(earlier);
  };
  useListeners({
    keydown(event) {
      const undoes = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (undoes && last && !isTaken(event)) restore();
    },
  });
  return (
    <>
      <ol class="entries" aria-label="Stops" ref={list}>
        {stops.map((stop, i) => (
          <li class="card" key={i}>
            <span class="ordinal">{i + 1}</span>
            <div>
              <h2>{stop.title || "Untitled"}</h2>
              <p class="excerpt">{stop.text}</p>
              <p class="hint">{whereabouts(stop, labs)}</p>
            </div>
            <div class="row">
              <a
                class="button"
                href={`#${stopRoute(id, lesson, i)}/edit`}
                aria-label={`Edit stop ${i + 1}`}
              >
                Edit
              </a>
              <IconButton
                icon="up"
                label={`Move stop ${i + 1} up`}
                disabled={i === 0}
                onClick={() => move(i, i - 1)}
              />
              <IconButton
                icon="down"
                label={`Move stop ${i + 1} down`}
                disabled={i === stops.length - 1}
                onClick={() => move(i, i + 1)}
              />
              <IconButton icon="close" label={`Delete stop ${i + 1}`} onClick={() => remove(i)} />
            </div>
          </li>
        ))}
      </ol>
      {last && (
        <p class="notice" role="status">
          Deleted “{last.stop.title}”.
          <Button onClick={restore}>Undo</Button>
          <IconButton icon="close" label="Dismiss" onClick={() => setRemoved([])} />
        </p>
      )}
    </>
  );
}

/** A person's own lesson: its name, and its stops to edit, reorder and delete. */
export function Outline({ id, lesson }: OutlineProps): JSX.Element {
  const { labs } = useRouter();
  const [sharing, setSharing] = useState(false);
  const drop = (): void => {
    if (!confirm(`Delete the lesson “${lesson.title}” from this browser?`)) return;
    location.hash = "lessons";
    dropLesson(id);
  };
  useTitle(`${lesson.title} · Trefoil`);
  return (
    <main class="page outline">
      <div class="row">
        <h1>Edit your lesson</h1>
        {lesson.stops.length > 0 && (
          <>
            <a class="button" href={`#${lessonRoute(id)}`}>
              Start
            </a>
            <a class="button" href={`#${handoutRoute(id)}`}>
              Handout
            </a>
            <Button primary onClick={() => setSharing(true)}>
              Share
            </Button>
          </>
        )}
      </div>
      <Field
        label="Lesson title"
        value={lesson.title}
        longest={most.title}
        onInput={(title) => renameLesson(id, { title })}
      />
      <Stops id={id} lesson={lesson} />
      <p>
        To add a stop, find the moment in a lab and press <strong>Add to lesson</strong>.
      </p>
      <div class="row">
        {labs.map((lab) => (
          // Changing the lesson makes it the latest, which is where new stops go.
          <a class="button" key={lab.id} href={`#${lab.id}`} onClick={() => renameLesson(id, {})}>
            {lab.name} ›
          </a>
        ))}
        <LinkButton onClick={drop}>Delete this lesson</LinkButton>
      </div>
      {sharing && <ShareLesson lesson={lesson} onClose={() => setSharing(false)} />}
    </main>
  );
}
