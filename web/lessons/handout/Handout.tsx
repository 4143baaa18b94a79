import "./handout.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Formula, Prose } from "../../draw/Formula.tsx";
import { TextTable } from "../../draw/Numbers.tsx";
import { useRouter } from "../../shell/router.ts";
import { QrCode } from "../../shell/share/LinkBox.tsx";
import { shareLink } from "../../shell/share/link.ts";
import { ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Button } from "../../ui/Button.tsx";
import { Checkbox } from "../../ui/Choices.tsx";
import { ErrorBoundary } from "../../ui/ErrorBoundary.tsx";
import { useTitle } from "../../ui/hooks.ts";
import { lessonRoute, stopRoute } from "../course.ts";
import { bareTex } from "../format.ts";
import { mostButtons, Paragraphs } from "../player/QuestionCard.tsx";
import type { Lesson, Question, Stop } from "../types.ts";
import { drawStops, pictureSize, type StopPicture } from "./pictures.ts";

/** Nobody types a longer address, and its QR code would be too fine to scan at this size. */
const longestTyped = 120;
const longestScanned = 650;

function Picture({ png, description, tables = [], trouble }: StopPicture): JSX.Element {
  const address = useMemo(() => png && URL.createObjectURL(png), [png]);
  useEffect(() => () => URL.revokeObjectURL(address ?? ""), [address]);
  return (
    <>
      {trouble && <p class="fault">This stop cannot be shown. {trouble}</p>}
      {address && <img src={address} alt={description} {...pictureSize} />}
      <div class="handout-tables">
        {tables.map((table) => (
          <div key={table}>
            <p class="hint">{table.name}</p>
            <TextTable {...table} />
          </div>
        ))}
      </div>
    </>
  );
}

type QuestionProps = Pick<StopPicture, "prediction"> & { question: Question; answers: boolean };

function PrintedQuestion({ question, prediction, answers }: QuestionProps): JSX.Element {
  const options = prediction && prediction.options.length <= mostButtons ? prediction.options : [];
  return (
    <div class="handout-question">
      <p class="ask">{question.ask || prediction?.ask || "What do you expect?"}</p>
      {answers ? (
        <>
          {prediction && (
            <p>
              <strong>{prediction.options[prediction.right].label}.</strong>{" "}
              <Prose words={prediction.reason(null)} />
            </p>
          )}
          <Paragraphs text={question.answer} />
        </>
      ) : (
        <p class={options.length > 0 ? "row" : "to-write"}>
          {options.map(({ label, detail }) => (
            <span class="to-tick" key={label}>
              {detail ? `${label}, ${detail}` : label}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}

interface StopProps {
  stop: Stop;
  ordinal: number;
  picture?: StopPicture;
  link?: string | null;
  answers: boolean;
}

function PrintedStop({ stop, ordinal, picture, link, answers }: StopProps): JSX.Element {
  return (
    <li>
      <h2>
        <span>{ordinal}</span> {stop.title}
      </h2>
      {picture ? <Picture {...picture} /> : <div class="handout-blank" />}
      <div class="handout-words">
        <div>
          <Paragraphs text={stop.text} />
          {stop.formula && (
            <ErrorBoundary>
              <p>
                <Formula tex={bareTex(stop.formula)} />
              </p>
            </ErrorBoundary>
          )}
          {stop.question && (
            <PrintedQuestion
              question={stop.question}
              prediction={picture?.prediction}
              answers={answers}
            />
          )}
          {link && <a href={link}>{link.length <= longestTyped ? link : "Open this run"}</a>}
        </div>
        {link && link.length <= longestScanned && location.protocol !== "file:" && (
          <QrCode text={link} />
        )}
      </div>
    </li>
  );
}

interface HandoutProps {
  id: string;
  lesson: Lesson;
  /** Of the address, where it carries the lesson. */
  query: string;
  /** Any other lesson is unknown to a reader's browser, so its links hold each stop's run. */
  builtIn: boolean;
}

/** A lesson for paper: each stop's picture, text, question and link. */
export function Handout({ id, lesson, query, builtIn }: HandoutProps): JSX.Element {
  const { labs } = useRouter();
  const pictures = useSignal<Record<number, StopPicture>>({});
  const [answers, setAnswers] = useState(false);
  useTitle(`${lesson.title || "Untitled"} · Trefoil`);
  const {
    value: links,
    error,
    pending,
  } = useAwaited(
    async (signal) => {
      pictures.value = {};
      await drawStops(lesson, labs, signal, (index, picture) => {
        pictures.value = { ...pictures.value, [index]: picture };
      });
      const linkTo = (index: number): string | Promise<string | null> | undefined => {
        const { moment } = pictures.value[index] ?? {};
        return builtIn
          ? new URL(`#${stopRoute(id, lesson, index)}`, location.href).href
          : moment && shareLink(moment);
      };
      return Promise.all(lesson.stops.map((_, index) => linkTo(index)));
    },
    [lesson],
  );
  return (
    <main class="handout" aria-busy={pending}>
      <div class="row handout-tools">
        <a class="button" href={`#${lessonRoute(id)}${query && `?${query}`}`}>
          Open the lesson
        </a>
        <Checkbox label="With answers" checked={answers} onChange={setAnswers} />
        {pending && (
          <progress
            aria-label="Drawing the stops"
            value={Object.keys(pictures.value).length}
            max={lesson.stops.length}
          />
        )}
        <Button primary disabled={pending} onClick={() => print()}>
          Print
        </Button>
        <ErrorText error={error} />
      </div>
      <article>
        <h1>{lesson.title || "Untitled"}</h1>
        {lesson.summary && <p class="handout-summary">{lesson.summary}</p>}
        <ol>
          {lesson.stops.map((stop, i) => (
            <PrintedStop
              key={i}
              stop={stop}
              ordinal={i + 1}
              picture={pictures.value[i]}
              link={links?.[i]}
              answers={answers}
            />
          ))}
        </ol>
      </article>
    </main>
  );
}
