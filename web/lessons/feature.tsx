import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Feature } from "../shell/features.tsx";
import { useSession } from "../shell/hooks.ts";
import { LinkButton } from "../ui/Button.tsx";
import { lazy } from "../ui/Lazy.tsx";
import type { LoadLesson } from "./course.ts";

const AddStop = lazy(() => import("./editor/AddStop.tsx"), "AddStop");
const Lessons = lazy(() => import("./Lessons.tsx"), "Lessons");

function AddToLesson(): JSX.Element {
  const { playback } = useSession();
  const [adding, setAdding] = useState(false);
  const add = (): void => {
    playback.pause();
    setAdding(true);
  };
  return (
    <>
      <LinkButton onClick={add}>Add to lesson</LinkButton>
      {adding && <AddStop onClose={() => setAdding(false)} />}
    </>
  );
}

/** `closing` loads the lesson that follows those of the labs. */
export const lessonsFeature = (closing: LoadLesson): Feature => ({
  pages: { lessons: (props) => <Lessons {...props} closing={closing} /> },
  tab: { id: "lessons", name: "Lessons" },
  SettingsLink: AddToLesson,
  async openFile(file, labs) {
    const { isLessonFile, openLessonFile } = await import("./open.ts");
    return (await isLessonFile(file)) && openLessonFile(file, labs).then(() => true);
  },
  backup: async () => (await import("./open.ts")).lessonBackup(),
});
