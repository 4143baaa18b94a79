import "./shell/styles/index.css";
import { render } from "preact";
import { loadTypesetter } from "./draw/Formula.tsx";
import { followSystemTheme } from "./draw/palette.ts";
import { closingLesson, labs } from "./labs/catalog.ts";
import { App, type Pages } from "./shell/App.tsx";
import { routeOf } from "./shell/links/fields.ts";
import { followReleases, keepForOffline } from "./shell/offline.tsx";
import { Navigator } from "./shell/router.ts";
import { loadWorks } from "./shell/storage/works.ts";
import { missingFeature } from "./shell/support.ts";
import { lazy } from "./ui/Lazy.tsx";
import { fetchEngine } from "./worker/connection.ts";

/** For a page that is of no use without its formulas. */
async function withFormulas<T>(code: Promise<T>): Promise<T> {
  return (await Promise.all([code, loadTypesetter()]))[0];
}

/** The pages that are no lab, by the first word of their address. */
const start = lazy(async () => (await import("./pages/Start.tsx")).Start);
const pages: Pages = {
  "": start,
  start,
  scenes: lazy(async () => (await import("./pages/Gallery.tsx")).Gallery),
  credits: lazy(async () => (await import("./pages/Credits.tsx")).Credits),
  compare: lazy(async () => (await import("./pages/Compare.tsx")).Compare),
  lessons: lazy(async () =>
    (await withFormulas(import("./lessons/Lessons.tsx"))).lessonPages(closingLesson),
  ),
  practice: lazy(async () => (await withFormulas(import("./practice/Practice.tsx"))).Practice),
};

async function begin(): Promise<void> {
  followReleases();
  fetchEngine(routeOf(location.hash).route.split("/")[0]);
  // A link to a later step shows its formulas at once. Otherwise the first touch is early enough.
  const formulas = /[?&]step=[1-9]/.test(location.hash) && loadTypesetter();
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, loadTypesetter, { once: true, capture: true });
  const places = new Navigator(labs, Object.keys(pages));
  render(<App navigator={places} pages={pages} />, document.body);
  await Promise.all([loadWorks(), formulas]);
  addEventListener("hashchange", () => places.visit(location.hash));
  await places.visit(location.hash);
  keepForOffline();
}

followSystemTheme();
const missing = missingFeature();
if (missing) {
  const advice = "A current version of Chrome, Edge, Firefox or Safari will do.";
  render(
    <main class="message">
      Trefoil needs {missing}, which this browser lacks. {advice}
    </main>,
    document.body,
  );
} else {
  void begin();
}
