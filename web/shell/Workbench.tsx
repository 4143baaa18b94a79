import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { LinkButton } from "../ui/Button.tsx";
import { ErrorBoundary } from "../ui/ErrorBoundary.tsx";
import { Slot } from "./features.tsx";
import { useSession } from "./hooks.ts";
import { ownScene, presentationOf, type Scene, startOf } from "./lab.ts";
import { Controls } from "./parts/Controls.tsx";
import { SceneTiles } from "./parts/Scenes.tsx";
import { useRouter } from "./router.ts";
import { MyWorkLink } from "./storage/StorageStatus.tsx";
import { keepNote, notes } from "./storage/store.ts";
import { forgetEverything, listed, setAside, works } from "./storage/works.ts";

/** The left column of a lab: its scenes, tools and settings. */
export function Workbench({ scene }: { scene: Scene }): JSX.Element {
  const router = useRouter();
  const session = useSession();
  const { lab } = session;
  const { Tools } = presentationOf(lab, scene);
  const own = useComputed(() => session.moment.value?.title !== undefined).value;
  const original = lab.scenes.includes(scene) && !own;

  const keeps = useComputed(
    () => listed(works.value).length > 0 || Object.values(notes.value).some(Boolean),
  );
  const reset = async (): Promise<void> => {
    const start = startOf(lab, scene);
    if (await session.open(start)) setAside(start);
  };
  const showLess = (): void => {
    keepNote("everything", undefined);
    if (original && scene.id === lab.firstView?.scene) session.changeDisplay({ simple: true });
    else session.open(router.firstViewOf(lab)).catch((error) => session.tell(error));
  };
  const forget = async (): Promise<void> => {
    const question = "Forget every file and drawing that Trefoil keeps in this browser?";
    if (!confirm(`${question} Your lessons stay, with the data in them.`)) return;
    await session.open(startOf(lab, original ? scene : lab.scenes[0]));
    forgetEverything();
    router.forgetPlaces();
  };

  return (
    <>
      <nav class="group scenes" aria-label="Scenes">
        <h2 class="eyebrow">Scene</h2>
        <SceneTiles lab={lab} current={own ? ownScene : scene.id} />
        <div class="links">
          <a class="link" href={`#scenes/${lab.id}`}>
            All scenes ›
          </a>
          {lab.firstView && <LinkButton onClick={showLess}>Simple view</LinkButton>}
          <Slot name="SceneLink" />
        </div>
      </nav>
      <section class="settings" aria-label="Settings">
        <ErrorBoundary key={session.runner.generation.value}>{Tools && <Tools />}</ErrorBoundary>
        <Controls scene={scene} />
        <div class="links">
          {original && <LinkButton onClick={reset}>Reset scene</LinkButton>}
          <Slot name="SettingsLink" />
          <MyWorkLink />
          {keeps.value && <LinkButton onClick={forget}>Forget my data</LinkButton>}
        </div>
      </section>
    </>
  );
}
