import type { ComponentType, JSX } from "preact";
import { litRole } from "../draw/palette.ts";
import { Dropping } from "../import/feature.tsx";
import { Header } from "./Header.tsx";
import { LabPage } from "./LabPage.tsx";
import type { LabEntry } from "./lab.ts";
import type { Navigator } from "./router.ts";
import { Keeping } from "./storage/StorageStatus.tsx";
import { Workbench } from "./Workbench.tsx";

/** What a page that is no lab gets. `route` is the fragment up to its "?", and `query` the rest. */
export interface PageProps {
  navigator: Navigator;
  route: string;
  query: string;
}

export type Pages = Record<string, ComponentType<PageProps>>;

interface FailureProps {
  cause: string;
  lab: LabEntry;
  kind?: "damaged" | "unavailable";
}

export function FailedLink({ cause, lab, kind = "damaged" }: FailureProps): JSX.Element {
  return (
    <main class="message">
      <div class="card" role="alert">
        <h1>{kind === "damaged" ? "This link is damaged" : "This link could not be opened"}</h1>
        <p>{cause}</p>
        <div class="row">
          {kind === "unavailable" && (
            <button type="button" class="button" onClick={() => location.reload()}>
              Try again
            </button>
          )}
          <a class="button primary" href={`#${lab.id}`}>
            Open the first scene of the {lab.name}
          </a>
        </div>
      </div>
    </main>
  );
}

function Content({ navigator, pages }: { navigator: Navigator; pages: Pages }): JSX.Element {
  const place = navigator.place.value;
  if (place.kind === "loading") return <main class="loading">Starting the engine…</main>;
  if (place.kind === "damaged" || place.kind === "unavailable") return <FailedLink {...place} />;
  if (place.kind === "lab") {
    const { session } = place;
    return (
      <LabPage
        key={session}
        session={session}
        panel={(scene) => <Workbench scene={scene} navigator={navigator} />}
      />
    );
  }
  const Page = pages[place.route.split("/")[0]];
  return <Page key={place} navigator={navigator} route={place.route} query={place.query} />;
}

export function App({ navigator, pages }: { navigator: Navigator; pages: Pages }): JSX.Element {
  const { embed, hide = "" } = navigator.options.value;
  return (
    <div
      class={embed ? "app embedded" : "app"}
      data-lit={litRole}
      data-hide={String(hide).replaceAll(":", " ")}
    >
      <Header navigator={navigator} />
      <Keeping navigator={navigator} />
      <Content navigator={navigator} pages={pages} />
      <Dropping navigator={navigator} />
    </div>
  );
}
