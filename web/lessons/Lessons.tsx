import "./lessons.css";
import type { JSX } from "preact";
import type { PageProps } from "../shell/features.tsx";
import { readFields } from "../shell/links/fields.ts";
import { useRouter } from "../shell/router.ts";
import { useAwaited } from "../ui/awaited.ts";
import { Failure } from "../ui/Card.tsx";
import { lazy } from "../ui/Lazy.tsx";
import { type Chapter, type LoadLesson, loadCourse, sharedId, stopNames } from "./course.ts";
import { Outline } from "./editor/Outline.tsx";
import { checkLesson } from "./format.ts";
import { Index } from "./Index.tsx";
import { StopPage } from "./player/StopPage.tsx";
import { loadSavedLessons, savedLessons } from "./savedLessons.ts";
import type { Lesson } from "./types.ts";

const Handout = lazy(() => import("./handout/Handout.tsx"), "Handout");

function Refusal({ cause }: { cause: string }): JSX.Element {
  return (
    <Failure title="This lesson cannot be opened" cause={cause}>
      <a class="button primary" href="#lessons">
        All lessons
      </a>
    </Failure>
  );
}

interface Loaded {
  course: Chapter[];
  /** The lesson that the link carries. */
  linked?: Lesson;
}

function Routes({ route, query, course, linked }: PageProps & Loaded): JSX.Element {
  const [, id, stop = "", mode] = route.split("/");
  if (!id) return <Index course={course} />;
  const own = Object.hasOwn(savedLessons.value, id);
  const chapter = course.findIndex((candidate) => candidate.id === id);
  const lesson = own ? savedLessons.value[id].lesson : (linked ?? course[chapter]?.lesson);
  if (!lesson) {
    const cause = id.startsWith("mine-")
      ? "It is kept in the browser where it was built. A link made with Share carries the whole lesson."
      : `There is no lesson named "${id.slice(0, 40)}".`;
    return <Refusal cause={cause} />;
  }
  if (own && (stop === "edit" || lesson.stops.length === 0))
    return <Outline id={id} lesson={lesson} />;
  const first = stop ? stopNames(lesson.stops).indexOf(stop) : 0;
  if (first < 0 && stop === "handout")
    return <Handout {...{ id, lesson, query }} builtIn={chapter >= 0} />;
  if (first < 0)
    return (
      <Refusal
        cause={`It has no stop ${stop.slice(0, 40)}; its last is ${stopNames(lesson.stops).at(-1)}.`}
      />
    );
  const next = chapter < 0 ? undefined : course[chapter + 1];
  return <StopPage {...{ id, lesson, first, query, own, next }} editing={own && mode === "edit"} />;
}

/** `#lessons`, `#lessons/ID/STOP`, `#lessons/ID/handout`, and for a person's own, `#lessons/ID/edit` and `#lessons/ID/STOP/edit`. */
export function Lessons({ closing, ...page }: PageProps & { closing: LoadLesson }): JSX.Element {
  const { labs, labIds } = useRouter();
  const linkedLesson = async (): Promise<Lesson | undefined> =>
    page.route.split("/")[1] === sharedId
      ? checkLesson((await readFields(page.query)).lesson, labIds)
      : undefined;
  const { value, error } = useAwaited(
    () => Promise.all([loadCourse(labs, closing), linkedLesson(), loadSavedLessons()]),
    [],
  );
  if (error) return <Refusal cause={error.message} />;
  if (!value) return <main class="loading">Loading the lessons…</main>;
  return <Routes {...page} course={value[0]} linked={value[1]} />;
}
