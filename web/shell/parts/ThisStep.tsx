import type { JSX } from "preact";
import { Formula, lightsRoles, Prose } from "../../draw/Formula.tsx";
import { useSession, useShown } from "../hooks.ts";
import { type Explanation, presentationOf } from "../lab.ts";

export function Working({
  sentence,
  formula,
  numbers = [],
  result,
  note,
}: Explanation): JSX.Element {
  const lines = [formula ?? [], numbers].flat();
  return (
    <div class="working" {...lightsRoles}>
      <p>
        <Prose words={sentence} />
      </p>
      {lines.map((line, i) => (
        <div class="line" key={i}>
          <Formula tex={line} />
        </div>
      ))}
      {result && (
        <div class="line result">
          <Formula tex={result} />
        </div>
      )}
      {note && (
        <p class="note">
          <Prose words={note} />
        </p>
      )}
    </div>
  );
}

export function ThisStep({ name = "This step" }: { name?: string }): JSX.Element {
  const { lab, playback } = useSession();
  const shown = useShown();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll
    <section class="card this-step" aria-label={name} tabIndex={0}>
      <h2 class="eyebrow">This step</h2>
      <div aria-live={playback.playing.value ? "off" : "polite"} aria-atomic="true">
        <Working {...presentationOf(lab, shown.scene).explain(shown)} />
      </div>
    </section>
  );
}
