import "../../import/dialog/import.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { myWorkOpen } from "../../import/pendingFiles.ts";
import { loadShelf, shelf } from "../../lessons/savedLessons.ts";
import { Action, Fault } from "../../ui/Action.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import type { Navigator } from "../router.ts";
import { restoreBackup, saveBackup } from "./backup.ts";
import { OwnFiles } from "./WorkList.tsx";

function close(): void {
  myWorkOpen.value = false;
}

/** The dialog "My work": all that this browser keeps, and the file that takes it elsewhere. */
export function MyWork({ navigator }: { navigator: Navigator }): JSX.Element {
  const [outcome, setOutcome] = useState<Error | string>("");
  useEffect(() => void loadShelf(), []);
  const restore = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [file] = input.files ?? [];
    if (!file) return;
    restoreBackup(
      file,
      navigator.labs.map(({ id }) => id),
    ).then(
      () => setOutcome(`Added the work in ${file.name}.`),
      (error) => setOutcome(new Error(`${file.name} cannot be restored. ${error.message}`)),
    );
    input.value = "";
  };
  return (
    <Dialog title="My work" wide onClose={close}>
      <div class="bring my-work">
        <p>
          This browser keeps your files, drawings and typed answers, and{" "}
          {counted(Object.keys(shelf.value).length, "lesson")}. A browser can be cleared, so save
          what matters to a file. That also takes it to another browser.
        </p>
        <div class="row">
          <Action primary run={saveBackup}>
            Save my work to a file
          </Action>
          <label class="button">
            Restore from a file
            <input type="file" accept=".json" onChange={restore} />
          </label>
        </div>
        {outcome instanceof Error ? <Fault error={outcome} /> : <p role="status">{outcome}</p>}
        <OwnFiles navigator={navigator} close={close} />
      </div>
    </Dialog>
  );
}
