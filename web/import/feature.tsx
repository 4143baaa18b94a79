import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Navigator } from "../shell/router.ts";
import { lazy } from "../ui/Lazy.tsx";
import { brought, pastedCells } from "./pendingFiles.ts";

const Bring = lazy(async () => (await import("./dialog/ImportDialog.tsx")).Bring);

/** A spreadsheet puts a picture of its cells on the clipboard too, so text comes first. */
function paste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target as Element).closest?.("input, textarea")) return;
  const text = clipboardData.getData("text");
  const files = /[\t\n]/.test(text.trim()) ? [pastedCells(text)] : [...clipboardData.files];
  if (files.length > 0) brought.value = files;
}

/** Takes files that are dropped or pasted anywhere on the page. */
export function Dropping({ navigator }: { navigator: Navigator }): JSX.Element {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const drag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || event.relatedTarget !== null);
      if (event.type === "drop") brought.value = [...event.dataTransfer.files];
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, drag, listening);
    addEventListener("paste", paste, listening);
    return () => listening.abort();
  }, []);
  if (brought.value) return <Bring navigator={navigator} files={brought.value} />;
  return <>{over && <div class="dropping">Drop it to use your own data</div>}</>;
}
