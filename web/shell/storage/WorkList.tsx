import type { JSX } from "preact";
import { Action } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { findScene } from "../lab.ts";
import { useRouter } from "../router.ts";
import { unsaved } from "./database.ts";
import { forgetWork, keyOfSame, listed, type Work, works } from "./works.ts";

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

type Props = { close(): void };

function Line({ close, id, work }: Props & { id: string; work: Work }): JSX.Element {
  const { moment, time } = work;
  const router = useRouter();
  const entry = router.entry(moment.lab);
  const lab = useAwaited(async () => (await entry?.load())?.lab, []).value;
  const name =
    moment.title ?? `Changes to ${lab ? findScene(lab, moment.scene).name : moment.scene}`;
  const onScreen = router.session?.moment.peek();
  const open = async (): Promise<void> => {
    if (onScreen?.lab !== moment.lab) await router.visit(`#${moment.lab}`);
    if (await router.session?.open(moment)) close();
  };
  const forget = async (): Promise<void> => {
    if (
      !confirm(`Forget “${name}”${moment.title === undefined ? "" : ", and your changes to it"}?`)
    )
      return;
    forgetWork(id);
    router.forgetPlaces();
  };
  return (
    <li>
      <span>
        {name}{" "}
        <span class="hint">
          {entry?.name} · {when.format(time)}
        </span>
      </span>
      {onScreen && keyOfSame(works.value, onScreen) === id ? (
        <p class="hint">On screen</p>
      ) : (
        <>
          <Action label={`Open ${name}`} run={open}>
            Open
          </Action>
          <Action label={`Forget ${name}`} run={forget}>
            Forget
          </Action>
        </>
      )}
    </li>
  );
}

/** What a person has brought or drawn, the latest first. */
export function WorkList(props: Props): JSX.Element | null {
  const all = listed(works.value);
  if (all.length === 0) return null;
  return (
    <section class="work-list">
      <h3 class="eyebrow">
        {unsaved.value.length > 0 ? "Here until this page is closed" : "Kept in this browser"}
      </h3>
      <ul class="downloads">
        {all.map(([id, work]) => (
          <Line key={id} {...props} id={id} work={work} />
        ))}
      </ul>
    </section>
  );
}
