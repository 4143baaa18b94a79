import { useComputed } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { credits } from "../../data/credits.ts";
import { lightsRoles } from "../../draw/Formula.tsx";
import type { PageRecipe } from "../../worker/protocol.ts";
import { useSession } from "../hooks.ts";
import { presentationOf, type Scene } from "../lab.ts";
import { toJson } from "../links/fields.ts";

/** The scene's title and caption, with the numbers of the run on screen. */
export function useWords(scene: Scene): Pick<Scene, "title" | "caption"> {
  const { runner } = useSession();
  const recipe = useComputed(() => runner.shown.value?.recipe).value as PageRecipe;
  const own = useComputed(() => runner.shown.value?.title).value;
  return own === undefined ? (scene.words?.(recipe) ?? scene) : { title: own, caption: "" };
}

/** Whether a setting differs from the one that the scene's caption was written for. */
function departs({ recipe: first }: Scene, { params, data }: PageRecipe): boolean {
  const differs = (given: PageRecipe["params"], now: PageRecipe["params"]): boolean =>
    Object.entries(given).some(
      ([key, value]) =>
        typeof value !== "object" &&
        value !== "auto" &&
        key in now &&
        toJson(now[key]) !== toJson(value),
    );
  return differs(first.params, params) || differs(first.data, data);
}

export function Caption({ scene }: { scene: Scene }): JSX.Element | null {
  const { runner } = useSession();
  const { caption } = useWords(scene);
  const recipe = useComputed(() => runner.shown.value?.recipe).value as PageRecipe;
  if (!caption) return null;
  return (
    <p class="caption">
      {caption}
      {/* It always takes its room, so that the stage holds still under a slider. */}
      <em style={departs(scene, recipe) ? undefined : { visibility: "hidden" }}>
        {" "}
        Your settings differ.
      </em>
    </p>
  );
}

export function Credit({ scene }: { scene: Scene }): JSX.Element | null {
  const { runner } = useSession();
  const own = useComputed(() => runner.shown.value?.title).value;
  const text = own === undefined && scene.credits?.map((name) => credits[name]).join(" · ");
  return text ? (
    <p class="credit" title={text}>
      {text}
    </p>
  ) : null;
}

interface StageCardProps {
  scene: Scene;
  /** Stands in for the scene's title, where the page shows several runs. */
  name?: string;
  /** Between the title and the picture. */
  children?: ComponentChildren;
}

export function StageCard({ scene, name, children }: StageCardProps): JSX.Element {
  const { lab, runner, jobs } = useSession();
  const { Stage } = presentationOf(lab, scene);
  const { title } = useWords(scene);
  const busy = useComputed(() => runner.working.value || jobs.value > 0);
  return (
    <section class="card stage" aria-label={name ?? "Stage"} aria-busy={busy}>
      <h1>{name ?? title}</h1>
      {children}
      <div class="pane" {...lightsRoles}>
        <Stage />
      </div>
      <Credit scene={scene} />
    </section>
  );
}
