import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { type Lab, ownScene, type Scene } from "../lab.ts";
import { useRouter } from "../router.ts";
import { latestFile } from "../storage/works.ts";

/**
 * The pictures shown so far. Chromium takes one that has left the page for a new one when it comes
 * back, and piles up 64 MB of decoded copies.
 */
const kept = new Map<string, HTMLImageElement>();

function keep(src: string): void {
  if (!kept.has(src)) kept.set(src, Object.assign(new Image(), { src }));
}

/** A scene's picture, as `./run pictures` took it. */
export function ScenePicture({ lab, scene }: { lab: string; scene: string }): JSX.Element {
  const source = useRouter().entry(lab)?.picture?.(scene);
  return (
    <span class={source ? "picture" : "picture own"}>
      {source && <img src={source} alt="" loading="lazy" onLoad={() => keep(source)} />}
    </span>
  );
}

/** The lab's first scenes. The current one, and a person's own data, are always among them. */
export function SceneTiles({ lab, current }: { lab: Lab; current: string }): JSX.Element {
  const hasFile = useComputed(() => latestFile(lab.id) !== undefined);
  const own: Pick<Scene, "id" | "name" | "title">[] =
    hasFile.value || current === ownScene
      ? [{ id: ownScene, name: "My data", title: "The data that you brought" }]
      : [];
  const first = lab.scenes.slice(0, 6 - own.length);
  const elsewhere = lab.scenes.find((scene) => scene.id === current && !first.includes(scene));
  const tiles = [...(elsewhere ? [...first.slice(0, -1), elsewhere] : first), ...own];
  return (
    <ul class="tiles">
      {tiles.map(({ id, name, title }) => (
        <li key={id}>
          <a
            href={`#${lab.id}/${id}`}
            title={title}
            aria-current={id === current ? "page" : undefined}
          >
            <ScenePicture lab={lab.id} scene={id} />
            {name}
          </a>
        </li>
      ))}
    </ul>
  );
}
