import type { JSX } from "preact";
import type { Feature } from "../shell/features.tsx";
import { useSession } from "../shell/hooks.ts";
import type { Moment } from "../shell/lab.ts";
import { writeFields } from "../shell/links/fields.ts";
import { pairFields } from "../shell/links/moment.ts";
import { IconButton } from "../ui/Icon.tsx";
import { lazy } from "../ui/Lazy.tsx";

const start = lazy(() => import("./Start.tsx"), "Start");

function CompareButton(): JSX.Element {
  const { lab, moment } = useSession();
  const compare = async (): Promise<void> => {
    const now = moment.peek() as Moment;
    location.hash = await writeFields(`compare/${lab.id}`, pairFields(now, now));
  };
  return <IconButton icon="compare" label="Compare" onClick={compare} />;
}

export const pagesFeature: Feature = {
  pages: {
    "": start,
    start,
    scenes: lazy(() => import("./Gallery.tsx"), "Gallery"),
    credits: lazy(() => import("./Credits.tsx"), "Credits"),
    compare: lazy(() => import("./Compare.tsx"), "Compare"),
  },
  HeaderAction: CompareButton,
};
