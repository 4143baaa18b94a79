import type { ComponentType, JSX } from "preact";
import { litRole } from "../draw/palette.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Card.tsx";
import { type PageProps, pageNamed, Slot } from "./features.tsx";
import { Header } from "./Header.tsx";
import { LabPage } from "./LabPage.tsx";
import type { LabEntry } from "./lab.ts";
import { type Router, RouterContext, useRouter } from "./router.ts";
import { StorageStatus } from "./storage/StorageStatus.tsx";
import { Workbench } from "./Workbench.tsx";

interface FailureProps {
  cause: string;
  lab: LabEntry;
  kind?: "damaged" | "unavailable";
}

export function FailedLink({ cause, lab, kind = "damaged" }: FailureProps): JSX.Element {
  const title = kind === "damaged" ? "This link is damaged" : "This link could not be opened";
  return (
    <Failure title={title} cause={cause}>
      <div class="row">
        {kind === "unavailable" && <Button onClick={() => location.reload()}>Try again</Button>}
        <a class="button primary" href={`#${lab.id}`}>
          Open the first scene of the {lab.name}
        </a>
      </div>
    </Failure>
  );
}

function Content(): JSX.Element {
  const place = useRouter().place.value;
  if (place.kind === "loading") return <main class="loading">Starting the engine…</main>;
  if (place.kind === "damaged" || place.kind === "unavailable") return <FailedLink {...place} />;
  if (place.kind === "lab") {
    const { session } = place;
    return (
      <LabPage key={session} session={session} panel={(scene) => <Workbench scene={scene} />} />
    );
  }
  const Page = pageNamed(place.route.split("/")[0]) as ComponentType<PageProps>;
  return <Page key={place} route={place.route} query={place.query} />;
}

export function App({ router }: { router: Router }): JSX.Element {
  const { embed, hide = "" } = router.options.value;
  return (
    <div
      class={embed ? "app embedded" : "app"}
      data-lit={litRole}
      data-hide={String(hide).replaceAll(":", " ")}
    >
      <RouterContext.Provider value={router}>
        <Header />
        <StorageStatus />
        <Content />
        <Slot name="App" />
      </RouterContext.Provider>
    </div>
  );
}
