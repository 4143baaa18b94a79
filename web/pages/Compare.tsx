import "./pages.css";
import { effect, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../draw/Dialog.tsx";
import { Segmented } from "../draw/Segmented.tsx";
import { FailedLink, type PageProps } from "../shell/App.tsx";
import { SessionContext, useOwnSession } from "../shell/hooks.ts";
import { Notice } from "../shell/LabPage.tsx";
import type { Lab, Moment, Scene } from "../shell/lab.ts";
import { address } from "../shell/links/address.ts";
import { readFields } from "../shell/links/fields.ts";
import {
  linkedMoment,
  momentFields,
  prefixed,
  unprefixed,
  withOwnData,
} from "../shell/links/moment.ts";
import { Controls } from "../shell/parts/Controls.tsx";
import { useTitle } from "../shell/parts/effects.ts";
import { Guard } from "../shell/parts/Guard.tsx";
import { Player } from "../shell/parts/Player.tsx";
import { StageCard } from "../shell/parts/StageCard.tsx";
import { ThisStep } from "../shell/parts/ThisStep.tsx";
import { samePoint } from "../shell/run/pace.ts";
import type { Session } from "../shell/run/session.ts";
import { CopyBox } from "../shell/share/LinkBox.tsx";
import { copy, fullLink } from "../shell/share/link.ts";
import type { Values } from "../worker/protocol.ts";
import { BothTraces, Differences } from "./Differences.tsx";

const sides = [
  { key: "a", label: "Change A" },
  { key: "b", label: "Change B" },
] as const;

function pairFields(a: Moment, b: Moment): Values {
  return { ...momentFields(a), ...prefixed("b.", momentFields(b)) };
}

/** B goes wherever A goes: to the same share of the same phase. */
function follow(a: Session, b: Session): () => void {
  const point = (): string => {
    const frame = a.runner.shown.value?.frame;
    return JSON.stringify(frame && [frame.step, frame.status, a.runner.outline.value.length]);
  };
  let last = "";
  return effect(() => {
    const frame = a.runner.shown.peek()?.frame;
    if (point() === last || !frame) return;
    last = point();
    b.seek(
      samePoint(frame.step, frame.status !== "running", a.runner.outline.peek()),
      a.playback.glide,
    );
  });
}

function Side({ name, session }: { name: string; session: Session }): JSX.Element {
  const scene = useComputed(() => session.runner.shown.value?.scene).value as Scene;
  return (
    <SessionContext.Provider value={session}>
      <div class="contender">
        <Guard key={session.runner.generation.value}>
          <StageCard scene={scene} name={`Run ${name}`} />
          <ThisStep name={`This step of run ${name}`} />
        </Guard>
        <Notice session={session} />
      </div>
    </SessionContext.Provider>
  );
}

function Pair({
  lab,
  query,
  onDamage,
}: {
  lab: Lab;
  query: string;
  onDamage(cause: string): void;
}): JSX.Element {
  const sessions = { a: useOwnSession(lab), b: useOwnSession(lab) };
  const { a, b } = sessions;
  const [ready, setReady] = useState(false);
  const [changing, setChanging] = useState<keyof typeof sessions>("b");
  const [shared, setShared] = useState<{ text: string; copied: Promise<boolean> } | null>(null);
  const moments = (): [Moment, Moment] => [a.moment.value as Moment, b.moment.value as Moment];

  useEffect(() => {
    const open = async (fields: Values): Promise<void> => {
      await Promise.all([
        a.open(await linkedMoment(lab.id, fields)),
        b.open(await linkedMoment(lab.id, unprefixed("b.", fields))),
      ]);
      setReady(true);
    };
    readFields(query)
      .then(open)
      .catch((error) => onDamage(error.message));
  }, []);
  useEffect(() => (ready ? follow(a, b) : undefined), [ready]);
  useEffect(
    () =>
      effect(() => {
        const both = moments();
        if (ready) address.follow(() => [`compare/${lab.id}`, pairFields(...both)]);
      }),
    [ready],
  );
  if (!ready) return <main class="loading">Starting the engine…</main>;

  const share = async (): Promise<void> => {
    const link = Promise.all(moments().map(withOwnData)).then(([first, second]) =>
      fullLink(`compare/${lab.id}`, pairFields(first, second)),
    );
    const copied = copy(link);
    setShared({ text: await link, copied });
  };
  const { scene, title } = a.runner.shown.peek() ?? {};
  return (
    <main class="lab compare">
      <div class="contenders">
        <Side name="A" session={a} />
        <Side name="B" session={b} />
      </div>
      <SessionContext.Provider value={a}>
        <Player />
      </SessionContext.Provider>
      <div class="panel">
        <h1>{title ?? scene?.title}</h1>
        <div class="links">
          <a class="link" href={`#${lab.id}`}>
            ‹ Back to the lab
          </a>
          <button type="button" class="link" onClick={share}>
            Share
          </button>
          <button type="button" class="link" onClick={() => b.newSeed()}>
            New seed for B
          </button>
        </div>
        <Differences a={a} b={b} />
        <BothTraces a={a} b={b} />
        <Segmented name="Run to change" options={sides} value={changing} onChange={setChanging} />
        <SessionContext.Provider key={changing} value={sessions[changing]}>
          <Controls scene={scene as Scene} />
        </SessionContext.Provider>
      </div>
      {shared && (
        <Dialog title="Share" onClose={() => setShared(null)}>
          {title !== undefined && (
            <p class="caution">
              This link contains your data. Anyone who gets the link can read it.
            </p>
          )}
          <CopyBox name="Link" {...shared} />
        </Dialog>
      )}
    </main>
  );
}

/** Two runs side by side on one timeline. */
export function Compare({ navigator, route, query }: PageProps): JSX.Element {
  const entry = navigator.labs.find(({ id }) => id === route.split("/")[1]);
  const [lab, setLab] = useState<Lab | null>(null);
  const [cause, setCause] = useState(entry ? null : "It names no lab.");
  useTitle("Compare · Trefoil");
  useEffect(() => void entry?.load().then((loaded) => setLab(loaded.lab)), []);
  if (cause) return <FailedLink cause={cause} lab={entry ?? navigator.labs[0]} />;
  return lab ? (
    <Pair lab={lab} query={query} onDamage={setCause} />
  ) : (
    <main class="loading">Starting the engine…</main>
  );
}
