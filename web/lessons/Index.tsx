import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ScenePicture } from "../shell/parts/Scenes.tsx";
import { useRouter } from "../shell/router.ts";
import { MyWorkLink } from "../shell/storage/StorageStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { counted } from "../ui/format.ts";
import { useTitle } from "../ui/hooks.ts";
import { type Chapter, lessonRoute, outlineRoute } from "./course.ts";
import { openLessonFile } from "./open.ts";
import { byRecency, keepLesson } from "./savedLessons.ts";
import type { Lesson } from "./types.ts";

function extent({ stops }: Lesson): string {
  const questions = stops.filter(({ question }) => question).length;
  return `${counted(stops.length, "stop")} · ${counted(questions, "question")}`;
}

function Cover({ id, lesson, number }: Chapter & { number: number }): JSX.Element {
  const [{ lab, scene }] = lesson.stops;
  return (
    <li>
      <a class="card cover" href={`#${lessonRoute(id)}`}>
        <ScenePicture lab={lab} scene={scene} />
        <span class="eyebrow">Lesson {number}</span>
        <h2>{lesson.title}</h2>
        <p>{lesson.summary}</p>
        <p class="hint">{extent(lesson)}</p>
      </a>
    </li>
  );
}

function OwnLessons(): JSX.Element {
  const { labIds } = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  const open = (file: File): void => {
    openLessonFile(file, labIds).catch((error) =>
      setRefusal(`${file.name} cannot be opened. ${error.message}`),
    );
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };
  const begin = (): void => {
    location.hash = outlineRoute(keepLesson({ version: 1, title: "My lesson", stops: [] }));
  };
  return (
    <section class="own-lessons" aria-labelledby="own-lessons">
      <h2 id="own-lessons">Your own lessons</h2>
      <p>
        In any lab, press <strong>Add to lesson</strong> to keep the moment on screen with a note or
        a question. Share the result as a link or a file. To open a file, pick it or drop it here.
      </p>
      <div class="row">
        <Button onClick={begin}>New lesson</Button>
        <Button onClick={() => picker.current?.click()}>Open a lesson file</Button>
        <MyWorkLink />
        <input
          ref={picker}
          hidden
          type="file"
          accept=".json"
          aria-label="Lesson file"
          onChange={pick}
        />
      </div>
      {refusal && (
        <p
          class="caution"
          role="alert"
          ref={(element) => element?.scrollIntoView({ block: "nearest" })}
        >
          {refusal}
        </p>
      )}
      <ul class="entries">
        {byRecency().map(([id, { lesson }]) => (
          <li class="card" key={id}>
            <div>
              <h3>{lesson.title || "Untitled"}</h3>
              <p class="hint">{extent(lesson)}</p>
            </div>
            <div class="row">
              <a class="button" href={`#${outlineRoute(id)}`}>
                Edit
              </a>
              <a class="button" href={`#${lessonRoute(id)}`}>
                Start
              </a>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Index({ course }: { course: Chapter[] }): JSX.Element {
  useTitle("Lessons · Trefoil");
  return (
    <main class="page">
      <div class="hero">
        <h1>Lessons</h1>
        <p>
          Each stop is a live network with a few sentences. Predict what it will do, then see why.
        </p>
      </div>
      <ol class="covers">
        {course.map((chapter, i) => (
          <Cover key={chapter.id} {...chapter} number={i + 1} />
        ))}
      </ol>
      <OwnLessons />
    </main>
  );
}
