import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Action, ErrorText } from "../../ui/Action.tsx";
import { useAwaited } from "../../ui/awaited.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { counted } from "../../ui/format.ts";
import { useRouter } from "../router.ts";
import { loadBackupParts, restoreBackup, saveBackup } from "./backup.ts";
import { WorkList } from "./WorkList.tsx";

/** The dialog "My work": all that this browser keeps, and the file that takes it elsewhere. */
export function MyWork({ onClose }: { onClose(): void }): JSX.Element {
  const { labIds } = useRouter();
  const [outcome, setOutcome] = useState<Error | string>("");
  const { value: parts = [] } = useAwaited(loadBackupParts, []);
  const more = parts.map(({ items, noun }) => `, and ${counted(items().length, noun)}`).join("");
  const restore = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const [file] = input.files ?? [];
    if (!file) return;
    restoreBackup(file, labIds).then(
      () => setOutcome(`Added the work in ${file.name}.`),
      (error) => setOutcome(new Error(`${file.name} cannot be restored. ${error.message}`)),
    );
    input.value = "";
  };
  return (
    <Dialog title="My work" wide onClose={onClose}>
      <div class="data-dialog">
        <p>
          This browser keeps your files, drawings and typed answers{more}. A browser can be cleared,
          so save what matters to a file. That also takes it to another browser.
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
        {outcome instanceof Error ? <ErrorText error={outcome} /> : <p role="status">{outcome}</p>}
        <WorkList close={onClose} />
      </div>
    </Dialog>
  );
}
