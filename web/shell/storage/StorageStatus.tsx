import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action } from "../../ui/Action.tsx";
import { LinkButton } from "../../ui/Button.tsx";
import { IconButton } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/Lazy.tsx";
import { unsaved } from "./database.ts";

const MyWork = lazy(() => import("./MyWork.tsx"), "MyWork");

/** Whether the dialog "My work" is open. */
const myWorkOpen = signal(false);

export function showMyWork(open: boolean): void {
  myWorkOpen.value = open;
}

const saveToFile = async (): Promise<void> => (await import("./backup.ts")).saveBackup();

export function MyWorkLink(): JSX.Element {
  return <LinkButton onClick={() => showMyWork(true)}>My work</LinkButton>;
}

/** Says at once when the browser refuses to keep something, and holds the dialog "My work". */
export function StorageStatus(): JSX.Element {
  // Dismissed until the next refusal.
  const [dismissed, dismiss] = useState<unknown>(null);
  const refused = unsaved.value;
  return (
    <>
      {refused.length > 0 && refused !== dismissed && (
        <div class="unsaved" role="alert">
          <p>This browser could not keep your work: its storage is full or turned off.</p>
          <Action run={saveToFile}>Save my work to a file</Action>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(refused)} />
        </div>
      )}
      {myWorkOpen.value && <MyWork onClose={() => showMyWork(false)} />}
    </>
  );
}
