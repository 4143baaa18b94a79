import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lightsRoles, Prose } from "../../draw/Formula.tsx";
import { Button, LinkButton } from "../../ui/Button.tsx";
import { byIndex, Select } from "../../ui/Choices.tsx";
import type { Prediction, Question } from "../types.ts";
import type { ActiveQuestion, LessonPlayer } from "./LessonPlayer.ts";

/** A teacher's words, as they were typed. */
export function Paragraphs({ text = "" }: { text?: string }): JSX.Element {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return (
    <>
      {paragraphs.map((paragraph, i) => (
        <p class="typed" key={i}>
          {paragraph}
        </p>
      ))}
    </>
  );
}

/** Up to this many options get a button each, and their names on the stage. */
export const mostButtons = 4;

/** The same choice as on the stage, for the keyboard and the screen reader. */
function Options({
  options,
  player,
}: Pick<Prediction, "options"> & { player: LessonPlayer }): JSX.Element {
  const [chosen, setChosen] = useState(-1);
  const described = ({ label, detail }: Prediction["options"][number]): string =>
    detail ? `${label}, ${detail}` : label;
  if (options.length <= mostButtons) {
    return (
      <div class="options">
        {options.map((option, i) => (
          <Button key={i} aria-label={described(option)} onClick={() => player.answer(i)}>
            {option.label}
          </Button>
        ))}
      </div>
    );
  }
  return (
    <div class="options">
      <Select
        name="Your prediction"
        options={[{ key: -1, label: "Or choose here" }, ...byIndex(options.map(described))]}
        value={chosen}
        onChange={setChosen}
      />
      <Button disabled={chosen < 0} onClick={() => player.answer(chosen)}>
        Check
      </Button>
    </div>
  );
}

type VerdictProps = { prediction: Prediction; guess: number | null };

function Verdict({ prediction, guess }: VerdictProps): JSX.Element {
  const right = guess === prediction.right;
  return (
    <p {...lightsRoles}>
      {guess !== null && (
        <strong class={right ? "verdict right" : "verdict wrong"}>
          {right ? "Right. " : "Not quite. "}
        </strong>
      )}
      <Prose words={prediction.reason(right ? null : guess)} />
    </p>
  );
}

interface QuestionCardProps {
  player: LessonPlayer;
  asking: ActiveQuestion;
  question: Question;
}

export function QuestionCard({ player, asking, question }: QuestionCardProps): JSX.Element {
  const { prediction, outcome, original } = asking;
  const card = useRef<HTMLElement>(null);
  const own = original ? question : {};
  const running = player.visit.value?.session.runner.shown.value?.frame.status === "running";
  const away = prediction && player.past.value !== 0;
  useLayoutEffect(() => {
    if (!outcome && original) return;
    // The button that was pressed is gone, so the focus needs somewhere to be.
    if (document.activeElement === document.body) card.current?.focus({ preventScroll: true });
    const column = card.current?.parentElement;
    if (column && column.scrollHeight > column.clientHeight)
      card.current?.scrollIntoView({ block: "nearest" });
  }, [asking]);
  return (
    <section class="card question" aria-label="Question" tabIndex={-1} ref={card}>
      <p class="typed ask">{own.ask || prediction?.ask || "What do you expect?"}</p>
      {!outcome && (
        <>
          {prediction && !away && (
            <Options key={prediction} options={prediction.options} player={player} />
          )}
          <div class="links">
            {away ? (
              <Button onClick={() => player.go(player.index.peek())}>Back to the question</Button>
            ) : (
              <button
                type="button"
                class={prediction ? "link" : "button"}
                onClick={() => player.answer(null)}
              >
                Show the answer
              </button>
            )}
          </div>
        </>
      )}
      <div class="outcome" role="status">
        {outcome && prediction && <Verdict prediction={prediction} guess={outcome.guess} />}
        {outcome && <Paragraphs text={own.answer} />}
      </div>
      {outcome && prediction?.recurs && running && (
        <div class="links">
          <LinkButton onClick={() => player.askAgain()}>Predict the next step too ›</LinkButton>
        </div>
      )}
    </section>
  );
}
