import "./pages.css";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { PageProps } from "../shell/features.tsx";
import { type LabEntry, type Scene, sceneGroups } from "../shell/lab.ts";
import { ScenePicture } from "../shell/parts/Scenes.tsx";
import { useRouter } from "../shell/router.ts";
import { useAwaited } from "../ui/awaited.ts";
import { Segmented } from "../ui/Choices.tsx";
import { counted } from "../ui/format.ts";
import { useListeners, useTitle } from "../ui/hooks.ts";
import { type LoadedLab, loadForSearch, matches } from "./search.ts";

export function useLabs(): LoadedLab[] {
  const { labs } = useRouter();
  return useAwaited(() => Promise.all(labs.map(loadForSearch)), []).value ?? [];
}

/** How the gallery was left. Its entry in the browser's history keeps this for Back. */
interface Left {
  search: string;
  filter: string;
  scroll: number;
}

function useReturn(left: Left | undefined, now: Omit<Left, "scroll">, filled: boolean): void {
  useLayoutEffect(() => {
    if (filled && left) scrollTo(0, left.scroll);
  }, [filled]);
  // Only on leaving, since Safari limits how often the history may change.
  useListeners({
    click({ target }) {
      if ((target as Element).closest("a"))
        history.replaceState({ gallery: { ...now, scroll: scrollY } }, "");
    },
  });
}

type Found = { entry: LabEntry; scene: Scene };

function Group({ title, found }: { title: string; found: Found[] }): JSX.Element | null {
  if (found.length === 0) return null;
  return (
    <section class="lab-scenes" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {found.map(({ entry, scene }) => (
          <li key={scene}>
            <a href={`#${entry.id}/${scene.id}`}>
              <ScenePicture lab={entry.id} scene={scene.id} />
              <span class="eyebrow">{entry.name}</span>
              {scene.title}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Every scene, with a search over their words. */
export function SceneSearch({
  labs,
  only = "all",
}: {
  labs: LoadedLab[];
  only?: string;
}): JSX.Element {
  const left: Left | undefined = history.state?.gallery;
  const [search, setSearch] = useState(left?.search ?? "");
  const [filter, setFilter] = useState(left?.filter ?? only);
  useReturn(left, { search, filter }, labs.length > 0);
  const found = labs
    .filter(({ id }) => filter === "all" || id === filter)
    .flatMap((entry) => entry.lab.scenes.map((scene) => ({ entry, scene })))
    .filter(({ entry, scene }) => matches(entry, scene, search));
  const options = [
    { key: "all", label: "All" },
    ...labs.map(({ id, name }) => ({ key: id, label: name })),
  ];
  return (
    <>
      <div class="row search">
        <input
          type="search"
          aria-label="Search the scenes"
          placeholder="Search: digits, speech, salesman…"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Segmented name="Network" options={options} value={filter} onChange={setFilter} />
        <p class="hint" role="status">
          {labs.length > 0 && counted(found.length, "scene")}
        </p>
      </div>
      {Object.entries(sceneGroups).map(([group, title]) => (
        <Group
          key={group}
          title={title}
          found={found.filter(({ scene }) => scene.group === group)}
        />
      ))}
    </>
  );
}

export function Gallery({ route }: PageProps): JSX.Element {
  useTitle("Scenes · Trefoil");
  const only = useRouter().entry(route.split("/")[1])?.id;
  return (
    <main class="page">
      <h1>Scenes</h1>
      <SceneSearch labs={useLabs()} only={only} />
    </main>
  );
}
