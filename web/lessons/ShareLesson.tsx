import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../shell/results/save.ts";
import { CopyBox, QrCode } from "../shell/share/LinkBox.tsx";
import { fullLink, longestSafeLink } from "../shell/share/link.ts";
import { useAwaited } from "../ui/awaited.ts";
import { Button } from "../ui/Button.tsx";
import { Checkbox, Segmented } from "../ui/Choices.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { number } from "../ui/format.ts";
import { sharedId, stopRoute } from "./course.ts";
import { lessonFile } from "./format.ts";
import type { Lesson } from "./types.ts";

const forms = { link: "Link", qr: "QR code" };

interface ShareLessonProps {
  lesson: Lesson;
  /** The id of a built-in lesson, which its link only has to name. */
  builtIn?: string;
  /** The stop on screen. */
  index?: number;
  onClose(): void;
}

export function ShareLesson(props: ShareLessonProps): JSX.Element {
  const { lesson, builtIn, index = 0, onClose } = props;
  const [form, setForm] = useState<keyof typeof forms>("link");
  const [here, setHere] = useState(false);
  const { value: made, error } = useAwaited(async () => {
    const route = stopRoute(builtIn ?? sharedId, lesson, here ? index : 0);
    const file = lessonFile(lesson);
    const link = builtIn
      ? new URL(`#${route}`, location.href).href
      : await fullLink(route, { lesson });
    return { link, file };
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
      {error && <p class="caution">This lesson cannot be shared. {error.message}</p>}
      {made && (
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
            <Button
              onClick={() =>
                download(lesson.title.slice(0, 60) || "untitled", "lesson.json", made.file)
              }
            >
              Save as a file
            </Button>
            {index > 0 && (
              <Checkbox label="The link opens at this stop" checked={here} onChange={setHere} />
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}
