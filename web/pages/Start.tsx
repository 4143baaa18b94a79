import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { SessionContext, useOwnSession, usePauseOutOfSight } from "../shell/hooks.ts";
import { presentationOf, startOf } from "../shell/lab.ts";
import { LinkButton } from "../ui/Button.tsx";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { useTitle } from "../ui/hooks.ts";
import { SceneSearch, useLabs } from "./Gallery.tsx";
import type { LoadedLab } from "./search.ts";

const pauseBetweenRuns = 2500;

/** A lab's first scene, playing again and again. */
function LivePreview({ entry, moving }: { entry: LoadedLab; moving: boolean }): JSX.Element {
  const { lab } = entry;
  const session = useOwnSession(lab);
  const card = useRef<HTMLAnchorElement>(null);
  const ready = session.runner.generation.value > 0;
  const playing = session.playback.playing.value;
  const [played, setPlayed] = useState(false);
  usePauseOutOfSight(session, () => card.current);

  useEffect(() => {
    void session.open({ ...startOf(lab, lab.scenes[0]), step: moving ? 0 : Infinity });
    session.playback.speed.value = 1.5;
  }, []);
  useEffect(() => {
    if (!moving) session.playback.pause();
    if (playing) setPlayed(true);
    if (!ready || !moving || playing) return;
    const timer = setTimeout(() => session.playback.play(), played ? pauseBetweenRuns : 0);
    return () => clearTimeout(timer);
  }, [ready, moving, playing]);

  const { Stage } = presentationOf(lab, lab.scenes[0]);
  return (
    <a class="card live-preview" href={`#${lab.id}`} ref={card}>
      <h2>{entry.name} ›</h2>
      <p class="caption">{entry.summary}</p>
      <div class="pane" inert>
        <SessionContext.Provider value={session}>
          <ErrorBoundary>{ready && Stage && <Stage />}</ErrorBoundary>
        </SessionContext.Provider>
      </div>
    </a>
  );
}

export function Start(): JSX.Element {
  const labs = useLabs();
  const [moving, setMoving] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  useTitle(undefined);
  return (
    <main class="page">
      <div class="hero">
        <h1>
          Watch three classic neural networks learn, rewind them, and check the arithmetic of any
          step.
        </h1>
        <div class="row">
          <a class="button primary" href="#lessons">
            Take the lessons
          </a>
          <a class="button" href="#scenes">
            Browse the scenes
          </a>
          <LinkButton onClick={() => setMoving(!moving)}>
            {moving ? "Pause the pictures" : "Play the pictures"}
          </LinkButton>
        </div>
      </div>
      <div class="previews">
        {labs.map((entry) => (
          <LivePreview key={entry.id} entry={entry} moving={moving} />
        ))}
      </div>
      <SceneSearch labs={labs} />
      <p class="hint">
        Everything runs in your browser, and nothing is sent anywhere.{" "}
        <a href="#credits">Credits and licenses</a>
      </p>
    </main>
  );
}
