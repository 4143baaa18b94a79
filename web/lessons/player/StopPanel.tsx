import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Formula } from "../../draw/Formula.tsx";
import { type ControlKey, type Moment, presentationOf } from "../../shell/lab.ts";
import { writeFields } from "../../shell/links/fields.ts";
import { momentFields } from "../../shell/links/moment.ts";
import { ControlList, keyOf } from "../../shell/parts/Controls.tsx";
import { keepOwnSet } from "../../shell/storage/store.ts";
import { Button, Chip, LinkButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { ErrorBoundary } from "../../ui/ErrorBoundary.tsx";
import { handoutRoute, lessonRoute, outlineRoute, sharedId, stopRoute } from "../course.ts";
import { StopFields, useAskable } from "../editor/StopFields.tsx";
import { bareTex } from "../format.ts";
import { ShareLesson } from "../ShareLesson.tsx";
import { changeStop, keepLesson, savedLessons, setsOf, stopAt } from "../savedLessons.ts";
import type { Stop } from "../types.ts";
import type { LessonPlayer, OpenStop } from "./LessonPlayer.ts";
import { Paragraphs, QuestionCard } from "./QuestionCard.tsx";
import type { StopPageProps } from "./StopPage.tsx";

interface PanelProps extends StopPageProps {
  player: LessonPlayer;
  visit: OpenStop;
}

/** The stop's settings, with the labels and ranges that its scene gives them. */
function controlsOf({ controls = [] }: Stop, { session }: OpenStop): ControlKey[] {
  const scene = session.runner.shown.peek()?.scene;
  const known = scene
    ? presentationOf(session.lab, scene).controls.flatMap(({ keys }) => keys)
    : [];
  return controls.map((key) => known.find((control) => keyOf(control) === key) ?? key);
}

function Reading({ lesson, player, visit }: PanelProps): JSX.Element {
  const stop = lesson.stops[visit.index];
  const asking = player.asking.value;
  const scene = visit.session.runner.shown.peek()?.scene;
  const Tools = scene && stop.tools && presentationOf(visit.session.lab, scene).Tools;
  // A change of settings would change the answer, so they wait for it.
  const waits = player.answerHidden.value;
  return (
    <>
      <Paragraphs text={stop.text} />
      {stop.formula && (
        <ErrorBoundary>
          <p class="stop-formula">
            <Formula tex={bareTex(stop.formula)} />
          </p>
        </ErrorBoundary>
      )}
      {asking && stop.question && (
        <QuestionCard player={player} asking={asking} question={stop.question} />
      )}
      {!waits && !visit.trouble && (
        <div class="group stop-controls">
          <ErrorBoundary>{Tools && <Tools />}</ErrorBoundary>
          <ControlList keys={controlsOf(stop, visit)} />
        </div>
      )}
    </>
  );
}

function Editing({ id, lesson, visit: { index, session, kinds } }: PanelProps): JSX.Element {
  const stop = lesson.stops[index];
  const [kept, setKept] = useState<Moment | null>(null);
  const now = session.moment.value as Moment;
  const key = savedLessons.value[id].keys[index];
  const kind = stop.question?.kind;
  const askable = useAskable(kinds);
  const loses = kind !== undefined && !askable.includes(kind);
  return (
    <>
      <StopFields
        stop={stop}
        kinds={kinds}
        askable={askable}
        change={(change) => changeStop(id, key, change)}
      />
      <div class="group stop-controls">
        <h3 class="eyebrow">Its moment</h3>
        <ControlList keys={controlsOf(stop, { index, session, kinds })} />
        <Button
          disabled={kept === now || loses}
          onClick={async () => {
            changeStop(id, key, stopAt(now), await setsOf(now));
            setKept(now);
          }}
        >
          {kept === now ? "The stop opens here" : "Open this stop at the moment on screen"}
        </Button>
        {loses && (
          <p class="hint">
            Its question cannot be asked at this step. Go to another, or change the question.
          </p>
        )}
      </div>
    </>
  );
}

function Contents(props: PanelProps & { onClose(): void }): JSX.Element {
  const { id, lesson, own, query, player, visit, onClose } = props;
  const edit = (): void => {
    location.hash = outlineRoute(own ? id : keepLesson(lesson));
  };
  return (
    <Dialog title={lesson.title || "Untitled"} onClose={onClose} wide={lesson.stops.length > 12}>
      <ol class="contents">
        {lesson.stops.map(({ title, question }, i) => (
          <li key={i}>
            <Chip
              aria-current={i === visit.index ? "step" : undefined}
              onClick={(event) => {
                player.go(i);
                event.currentTarget.closest("dialog")?.close();
              }}
            >
              <span class="ordinal">{i + 1}</span>
              {title}
              {question && <span>question</span>}
            </Chip>
          </li>
        ))}
      </ol>
      <div class="row">
        <Button onClick={edit}>{own ? "Edit this lesson" : "Edit a copy"}</Button>
        <a class="button" href={`#${handoutRoute(id)}${query && `?${query}`}`}>
          Handout
        </a>
        <a class="button" href="#lessons">
          All lessons
        </a>
      </div>
    </Dialog>
  );
}

function Tally({ player }: { player: LessonPlayer }): JSX.Element | null {
  const marks = Object.values(player.marks.value);
  if (marks.length === 0) return null;
  return (
    <p class="tally">
      Predictions right at the first try:{" "}
      <strong>
        {marks.filter(Boolean).length} of {marks.length}
      </strong>{" "}
      <LinkButton onClick={() => player.keepMarks({})}>Start again</LinkButton>
    </p>
  );
}

function Footer({ id, lesson, editing, next, player, visit: { index } }: PanelProps): JSX.Element {
  const onward = next
    ? { route: lessonRoute(next.id), label: "Next lesson" }
    : { route: editing ? outlineRoute(id) : "lessons", label: "Finish" };
  const last = index === lesson.stops.length - 1;
  const forward = (): void => {
    if (last) location.hash = onward.route;
    else player.go(player.index.peek() + 1);
  };
  return (
    <nav class="stop-nav" aria-label="Stops">
      <Button aria-disabled={index === 0} onClick={() => player.go(player.index.peek() - 1)}>
        Back
      </Button>
      {editing ? (
        <a class="button" href={`#${outlineRoute(id)}`}>
          Done
        </a>
      ) : (
        <span class="hint">
          {index + 1} of {lesson.stops.length}
        </span>
      )}
      <Button primary onClick={forward}>
        {last ? onward.label : "Next"}
      </Button>
    </nav>
  );
}

/** The left column of a lesson: the stop's text, its question and settings, and Back and Next. */
export function StopPanel(props: PanelProps): JSX.Element {
  const { id, lesson, own, editing, player, visit } = props;
  const { index, session, trouble } = visit;
  const [dialog, setDialog] = useState<"contents" | "share" | null>(null);
  const body = useRef<HTMLElement>(null);
  const builtIn = own || id === sharedId ? undefined : id;
  const close = (): void => setDialog(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [visit]);
  const toLab = async (): Promise<void> => {
    const now = session.moment.peek() as Moment;
    const { title, recipe } = now;
    // A person's own data stays out of the address.
    const data =
      title === undefined || recipe.data.set
        ? recipe.data
        : { set: keepOwnSet({ title, data: recipe.data }) };
    const fragment = await writeFields(
      now.lab,
      momentFields({ ...now, recipe: { ...recipe, data } }),
    );
    location.hash = fragment;
  };
  return (
    <>
      <div class="stop-head">
        <LinkButton onClick={() => setDialog("contents")}>
          <span class="eyebrow">{lesson.title}</span>
          <span>Contents ›</span>
        </LinkButton>
        <div class="stop-progress" aria-hidden="true">
          {lesson.stops.map((_, i) => (
            <span key={i} class={i <= index ? "passed" : undefined} />
          ))}
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll */}
      <section class="stop" aria-label="Lesson" tabIndex={0} ref={body}>
        <h2 aria-live={editing ? "off" : "polite"}>
          {editing ? `Edit stop ${index + 1}` : lesson.stops[index].title}
        </h2>
        {editing && !trouble ? (
          <Editing key={savedLessons.value[id].keys[index]} {...props} />
        ) : (
          <Reading key={visit} {...props} />
        )}
        {index === lesson.stops.length - 1 && <Tally player={player} />}
        {index === lesson.stops.length - 1 && builtIn && (
          <p>
            To work these networks by hand, go to <a href="#practice">Practice</a>.
          </p>
        )}
        <div class="links">
          {!trouble && (
            <>
              <LinkButton onClick={() => player.go(index)}>Reset stop</LinkButton>
              {session.history.past.value.length > 0 && (
                <LinkButton onClick={() => session.history.undo()}>Undo</LinkButton>
              )}
              <LinkButton onClick={toLab}>Open in the lab</LinkButton>
            </>
          )}
          <LinkButton onClick={() => setDialog("share")}>Share</LinkButton>
          {own && !editing && (
            <a class="link" href={`#${stopRoute(id, lesson, index)}/edit`}>
              Edit
            </a>
          )}
        </div>
      </section>
      <Footer {...props} />
      {dialog === "contents" && <Contents {...props} onClose={close} />}
      {dialog === "share" && (
        <ShareLesson lesson={lesson} builtIn={builtIn} index={index} onClose={close} />
      )}
    </>
  );
}
