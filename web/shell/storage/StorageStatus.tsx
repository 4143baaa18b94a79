import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { myWorkOpen } from "../../import/pendingFiles.ts";
import { IconButton } from "../../ui/Icon.tsx";
import { lazy } from "../../ui/Lazy.tsx";
import type { Navigator } from "../router.ts";
import { unsaved } from "./database.ts";

const MyWork = lazy(async () => (await import("./MyWork.tsx")).MyWork);

async function saveToFile(): Promise<void> {
  await (await import("./backup.ts")).saveBackup();
}

export function MyWorkLink(): JSX.Element {
  const open = (): void => {
    myWorkOpen.value = true;
  };
  return (
    <button type="button" class="link" onClick={open}>
      My work
    </button>
  );
}

/** Says at once when the browser refuses to keep something, and holds the dialog "My work". */
export function Keeping({ navigator }: { navigator: Navigator }): JSX.Element {
  // Dismissed until the next refusal.
  const [dismissed, dismiss] = useState<unknown>(null);
  const refused = unsaved.value;
  return (
    <>
      {refused.length > 0 && refused !== dismissed && (
        <div class="unsaved" role="alert">
          <p>This browser could not keep your work: its storage is full or turned off.</p>
          <button type="button" class="button" onClick={saveToFile}>
            Save my work to a file
          </button>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(refused)} />
        </div>
      )}
      {myWorkOpen.value && <MyWork navigator={navigator} />}
    </>
  );
}
