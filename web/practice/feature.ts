import type { Feature } from "../shell/features.tsx";
import { lazy } from "../ui/Lazy.tsx";

export const practiceFeature: Feature = {
  pages: { practice: lazy(() => import("./Practice.tsx"), "Practice") },
  tab: { id: "practice", name: "Practice" },
};
