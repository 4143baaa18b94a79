import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../ui/Icon.tsx";
import { lazy } from "../ui/Lazy.tsx";
import { SessionContext } from "./hooks.ts";
import type { LabEntry, Moment } from "./lab.ts";
import { writeFields } from "./links/fields.ts";
import { momentFields, prefixed } from "./links/moment.ts";
import { UndoButtons } from "./parts/UndoButtons.tsx";
import { presenting, togglePresenting } from "./presenter.ts";
import type { Navigator } from "./router.ts";
import type { Session } from "./run/session.ts";
import { copy, shareLink } from "./share/link.ts";

const Share = lazy(async () => (await import("./share/Share.tsx")).Share);
const Export = lazy(async () => (await import("../export/ExportDialog.tsx")).Export);

function Actions({
  session,
  exchange,
}: {
  session: Session;
  exchange: LabEntry["exchange"];
}): JSX.Element {
  const [dialog, setDialog] = useState<JSX.Element | null>(null);
  const close = (): void => setDialog(null);
  const now = (): Moment => session.moment.peek() as Moment;
  const saveRecipe = async (): Promise<void> =>
    (await import("./results/save.ts")).saveRecipe(session);
  const share = (): void => {
    session.playback.pause();
    setDialog(
      <Share
        moment={now()}
        copied={copy(shareLink(now()))}
        onExport={saveRecipe}
        onClose={close}
      />,
    );
  };
  const compare = async (): Promise<void> => {
    const fields = momentFields(now());
    location.hash = await writeFields(`compare/${session.lab.id}`, {
      ...fields,
      ...prefixed("b.", fields),
    });
  };
  // A dialog is about the run on which it was opened.
  useEffect(close, [session.runner.generation.value]);
  return (
    <SessionContext.Provider value={session}>
      <UndoButtons history={session.history} />
      <IconButton icon="compare" label="Compare" onClick={compare} />
      {exchange && (
        <button
          type="button"
          class="button"
          onClick={() => setDialog(<Export load={exchange} onClose={close} />)}
        >
          Export
        </button>
      )}
      <button type="button" class="button primary" onClick={share}>
        Share
      </button>
      {dialog}
    </SessionContext.Provider>
  );
}

export function Header({ navigator }: { navigator: Navigator }): JSX.Element {
  const place = navigator.place.value;
  const session = place.kind === "lab" ? place.session : null;
  const here = place.kind === "page" ? place.route.split("/")[0] : session?.lab.id;
  const entry = navigator.labs.find(({ id }) => id === here);
  const tab = ({ id, name }: { id: string; name: string }): JSX.Element => (
    <a key={id} href={`#${id}`} aria-current={here === id ? "page" : undefined}>
      {name}
    </a>
  );
  return (
    <header class="header">
      <a class="brand" href="#start">
        Trefoil
      </a>
      <nav class="labs" aria-label="Labs">
        {navigator.labs.map(tab)}
      </nav>
      <nav class="labs course" aria-label="Course">
        {[
          { id: "lessons", name: "Lessons" },
          { id: "practice", name: "Practice" },
        ].map(tab)}
      </nav>
      <div class="actions">
        <IconButton
          icon={presenting.value ? "close" : "present"}
          label={presenting.value ? "Stop presenting" : "Present"}
          onClick={togglePresenting}
        />
        {session && session.runner.generation.value > 0 && (
          <Actions key={session} session={session} exchange={entry?.exchange} />
        )}
      </div>
    </header>
  );
}
