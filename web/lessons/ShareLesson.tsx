import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "../shell/results/save.ts";
import { CopyBox, QrCode } from "../shell/share/LinkBox.tsx";
import { fullLink, longestSafeLink } from "../shell/share/link.ts";
import { Segmented } from "../ui/Choices.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { number } from "../ui/format.ts";
import { sharedId, stopRoute } from "./course.ts";
import { lessonFile } from "./format.ts";
import type { Lesson } from "./types.ts";

const forms = [
  { key: "link", label: "Link" },
  { key: "qr", label: "QR code" },
] as const;

interface ShareLessonProps {
  lesson: Lesson;
  /** The id of a built-in lesson, which its link only has to name. */
  builtIn?: string;
  /** The stop on screen. */
  index?: number;
  onClose(): void;
}

export function ShareLesson({
  lesson,
  builtIn,
  index = 0,
  onClose,
}: ShareLessonProps): JSX.Element {
  const [form, setForm] = useState<(typeof forms)[number]["key"]>("link");
  const [here, setHere] = useState(false);
  const [made, setMade] = useState<{ link: string; file: Blob } | Error | null>(null);
  useEffect(() => {
    const make = async (): Promise<{ link: string; file: Blob }> => {
      const route = stopRoute(builtIn ?? sharedId, here ? index : 0);
      const file = lessonFile(lesson);
      const link = builtIn
        ? new URL(`#${route}`, location.href).href
        : await fullLink(route, { lesson });
      return { link, file };
    };
    make().then(setMade, setMade);
  }, [here]);
  const ownData = [...new Set(lesson.stops.flatMap(({ dataTitle }) => dataTitle ?? []))];
  return (
    <Dialog title="Share this lesson" onClose={onClose}>
      {ownData.length > 0 && (
        <p class="caution">
          The link and the file contain your data, <strong>{ownData.join(", ")}</strong>. Anyone who
          gets them can read it.
        </p>
      )}
      {made instanceof Error && <p class="caution">This lesson cannot be shared. {made.message}</p>}
      {made && !(made instanceof Error) && (
        <>
          {made.link.length > longestSafeLink && (
            <p class="caution">
              At {number(made.link.length)} characters, this link is too long for most mail and
              chat. Save a file instead.
            </p>
          )}
          <Segmented name="Form" options={forms} value={form} onChange={setForm} />
          {form === "qr" ? <QrCode text={made.link} /> : <CopyBox name="Link" text={made.link} />}
          <div class="row">
            <button
              type="button"
              class="button"
              onClick={() =>
                download(lesson.title.slice(0, 60) || "untitled", "lesson.json", made.file)
              }
            >
              Save as a file
            </button>
            {index > 0 && (
              <label class="check">
                <input type="checkbox" checked={here} onChange={() => setHere(!here)} />
                The link opens at this stop
              </label>
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}
