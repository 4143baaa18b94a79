import type { JSX } from "preact";
import { Formula, lightsRoles, Prose } from "../../draw/Formula.tsx";
import { lazy } from "../../ui/Lazy.tsx";
import { useDisplaySetting, useSession, useShown } from "../hooks.ts";
import { type Explanation, presentationOf } from "../lab.ts";

const Code = lazy(() => import("./Code.tsx"), "Code");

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
  const { explain, code } = presentationOf(lab, shown.scene);
  const [showsCode, showCode] = useDisplaySetting<boolean>("code", false);
  const tab = (label: string, isCode: boolean): JSX.Element => (
    <button
      type="button"
      class="eyebrow"
      aria-pressed={showsCode === isCode}
      onClick={() => showCode(isCode)}
    >
      {label}
    </button>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus in order to scroll
    <section class="card this-step" aria-label={name} tabIndex={0}>
      <div class="step-tabs">
        {tab("This step", false)}
        {tab("Code", true)}
      </div>
      {showsCode ? (
        <Code names={code(shown)} />
      ) : (
        <div aria-live={playback.playing.value ? "off" : "polite"} aria-atomic="true">
          <Working {...explain(shown)} />
        </div>
      )}
    </section>
  );
}
