import type { JSX } from "preact";
import { fileKey, forgetFile, type OwnFile, ownFiles } from "../shell/run/store.ts";
import { Action } from "../take/Action.tsx";
import { currentSession, useHost } from "./host.ts";

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

function Line({ moment, time }: OwnFile): JSX.Element {
  const { navigator, close } = useHost();
  const lab = navigator.labs.find(({ id }) => id === moment.lab)?.name;
  const onScreen = currentSession(navigator)?.moment.peek();
  const open = async (): Promise<void> => {
    if (onScreen?.lab !== moment.lab) await navigator.visit(`#${moment.lab}`);
    if (await currentSession(navigator)?.open(moment)) close();
  };
  const forget = async (): Promise<void> => {
    if (!confirm(`Forget “${moment.title}”, and your changes to it?`)) return;
    await forgetFile(fileKey(moment));
    currentSession(navigator)?.history.clear();
    navigator.forgetPlaces();
  };
  return (
    <li>
      <span>
        {moment.title}{" "}
        <span class="hint">
          {lab} · {when.format(time)}
        </span>
      </span>
      {onScreen && fileKey(onScreen) === fileKey(moment) ? (
        <p class="hint">On screen</p>
      ) : (
        <>
          <Action label={`Open ${moment.title}`} run={open}>
            Open
          </Action>
          <Action label={`Forget ${moment.title}`} run={forget}>
            Forget
          </Action>
        </>
      )}
    </li>
  );
}

/** What a person has brought before, the latest first. */
export function OwnFiles(): JSX.Element | null {
  const files = Object.values(ownFiles.value).filter((file) => file !== undefined);
  if (files.length === 0) return null;
  return (
    <section class="own-files">
      <h3 class="eyebrow">Kept in this browser</h3>
      <ul class="downloads">
        {files
          .sort((a, b) => b.time - a.time)
          .map((file) => (
            <Line key={fileKey(file.moment)} {...file} />
          ))}
      </ul>
    </section>
  );
}
