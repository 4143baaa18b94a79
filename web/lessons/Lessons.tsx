import "../pages/pages.css";
import "./lessons.css";
import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PageProps } from "../shell/App.tsx";
import { readFields } from "../shell/links/fields.ts";
import { type Chapter, type LoadLesson, loadCourse, sharedId } from "./course.ts";
import { Outline } from "./editor/Outline.tsx";
import { checkLesson } from "./format.ts";
import { Index } from "./Index.tsx";
import { Path } from "./player/StopPage.tsx";
import { loadShelf, shelf } from "./savedLessons.ts";
import type { Lesson } from "./types.ts";

function Refusal({ cause }: { cause: string }): JSX.Element {
  return (
    <main class="message">
      <div class="card" role="alert">
        <h1>This lesson cannot be opened</h1>
        <p>{cause}</p>
        <a class="button primary" href="#lessons">
          All lessons
        </a>
      </div>
    </main>
  );
}

interface Loaded {
  course: Chapter[];
  /** The lesson that the link carries. */
  linked?: Lesson;
}

function Routes({
  navigator: { labs },
  route,
  query,
  course,
  linked,
}: PageProps & Loaded): JSX.Element {
  const [, id, stop = "1", mode] = route.split("/");
  if (!id) return <Index labs={labs} course={course} />;
  const own = Object.hasOwn(shelf.value, id);
  const chapter = course.findIndex((candidate) => candidate.id === id);
  const lesson = own ? shelf.value[id].lesson : (linked ?? course[chapter]?.lesson);
  if (!lesson) {
    const cause = id.startsWith("mine-")
      ? "It is kept in the browser where it was built. A link made with Share carries the whole lesson."
      : `There is no lesson named "${id.slice(0, 40)}".`;
    return <Refusal cause={cause} />;
  }
  if (own && (stop === "edit" || lesson.stops.length === 0))
    return <Outline id={id} lesson={lesson} labs={labs} />;
  const first = Number(stop) - 1;
  if (!Number.isInteger(first) || !lesson.stops[first])
    return (
      <Refusal cause={`It has no stop ${stop.slice(0, 40)}; its last is ${lesson.stops.length}.`} />
    );
  const next = chapter < 0 ? undefined : course[chapter + 1];
  return (
    <Path {...{ id, lesson, labs, first, query, own, next }} editing={own && mode === "edit"} />
  );
}

/** `#lessons`, `#lessons/ID/STOP`, and for a person's own, `#lessons/ID/edit` and `#lessons/ID/STOP/edit`. */
export function lessonPages(closing: LoadLesson): ComponentType<PageProps> {
  return function Lessons(props: PageProps): JSX.Element {
    const { labs } = props.navigator;
    const [loaded, setLoaded] = useState<Loaded | Error | null>(null);
    const linkedLesson = async (): Promise<Lesson | undefined> => {
      if (props.route.split("/")[1] !== sharedId) return undefined;
      const { lesson } = await readFields(props.query);
      return checkLesson(
        lesson,
        labs.map(({ id }) => id),
      );
    };
    useEffect(() => {
      Promise.all([loadCourse(labs, closing), linkedLesson(), loadShelf()]).then(
        ([course, linked]) => setLoaded({ course, linked }),
        setLoaded,
      );
    }, []);
    if (!loaded) return <main class="loading">Loading the lessons…</main>;
    if (loaded instanceof Error) return <Refusal cause={loaded.message} />;
    return <Routes {...props} {...loaded} />;
  };
}
