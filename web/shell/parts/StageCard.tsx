import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Show } from "@preact/signals/utils";
import type { JSX } from "preact";
import { credits } from "../../data/credits.ts";
import { lightsRoles } from "../../draw/Formula.tsx";
import { number } from "../../draw/format.ts";
import { useSession, useShown } from "../hooks.ts";
import { presentationOf, type Scene } from "../lab.ts";

/** Whether the run has been on its way for long enough to say so. */
function useLongWait(): ReadonlySignal<boolean> {
  const { runner } = useSession();
  const waiting = useComputed(() => runner.target.value !== null);
  const long = useSignal(false);
  useSignalEffect(() => {
    long.value = false;
    if (!waiting.value) return;
    const timer = setTimeout(() => {
      long.value = true;
    }, 600);
    return () => clearTimeout(timer);
  });
  return long;
}

function Waiting(): JSX.Element {
  const { runner, playback } = useSession();
  const { frame } = useShown();
  const { length } = runner.outline.value;
  const stop = (): void => {
    playback.pause();
    runner.stop();
  };
  return (
    <div class="waiting">
      <progress
        aria-label="Progress"
        {...(runner.opening.value ? {} : { value: frame.step, max: Math.max(1, length) })}
      />
      <span>{runner.opening.value ? "Preparing the run" : `Step ${number(frame.step)}`}</span>
      <button type="button" class="button" onClick={stop}>
        Stop
      </button>
    </div>
  );
}

/** `name` stands in for the scene's title and caption, where the page shows several runs. */
export function StageCard({ scene, name }: { scene: Scene; name?: string }): JSX.Element {
  const { lab, runner, jobs } = useSession();
  const { Stage } = presentationOf(lab, scene);
  const own = useComputed(() => runner.shown.value?.title).value;
  const waiting = useLongWait();
  const busy = useComputed(() => runner.working.value || jobs.value > 0);
  return (
    <section class="card stage" aria-label={name ?? "Stage"} aria-busy={busy}>
      <h1>{name ?? own ?? scene.title}</h1>
      {(name ?? own) === undefined && <p class="caption">{scene.caption}</p>}
      <div class="pane" {...lightsRoles}>
        <Stage />
      </div>
      {own === undefined && scene.credits && (
        <p class="credit">{scene.credits.map((name) => credits[name]).join(" · ")}</p>
      )}
      <Show when={waiting}>
        <Waiting />
      </Show>
    </section>
  );
}
