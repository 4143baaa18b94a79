import "./practice.css";
import type { JSX } from "preact";
import type { PageProps } from "../shell/App.tsx";
import { destinationOf, loadTopics } from "./addresses.ts";
import { useAwaited } from "./awaited.ts";
import { Desk } from "./PracticePage.tsx";
import { Worksheets } from "./worksheets/Worksheets.tsx";

/** `#practice`, `#practice/KIND` and `#practice/worksheets`. */
export function Practice({ navigator, route, query }: PageProps): JSX.Element {
  const { value, error } = useAwaited(async () => {
    const topics = await loadTopics(navigator.labs);
    return { topics, destination: await destinationOf(topics, route, query) };
  }, []);
  if (error) {
    return (
      <main class="message">
        <div class="card" role="alert">
          <h1>This exercise cannot be opened</h1>
          <p>{error.message}</p>
          <a class="button primary" href="#practice">
            Go to Practice
          </a>
        </div>
      </main>
    );
  }
  if (!value) return <main class="loading" aria-busy="true" />;
  const { topics, destination } = value;
  return "batch" in destination ? (
    <Worksheets topics={topics} first={destination.batch} />
  ) : (
    <Desk topics={topics} first={destination} />
  );
}
