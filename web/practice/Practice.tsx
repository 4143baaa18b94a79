import "./practice.css";
import type { JSX } from "preact";
import type { PageProps } from "../shell/features.tsx";
import { useRouter } from "../shell/router.ts";
import { useAwaited } from "../ui/awaited.ts";
import { Failure } from "../ui/Card.tsx";
import { destinationOf, loadTopics } from "./addresses.ts";
import { PracticePage } from "./PracticePage.tsx";
import { Worksheets } from "./worksheets/Worksheets.tsx";

/** `#practice`, `#practice/KIND` and `#practice/worksheets`. */
export function Practice({ route, query }: PageProps): JSX.Element {
  const router = useRouter();
  const { value, error } = useAwaited(async () => {
    const topics = await loadTopics(router.labs);
    return { topics, destination: await destinationOf(topics, route, query) };
  }, []);
  if (error) {
    return (
      <Failure title="This exercise cannot be opened" cause={error.message}>
        <a class="button primary" href="#practice">
          Go to Practice
        </a>
      </Failure>
    );
  }
  if (!value) return <main class="loading" aria-busy="true" />;
  const { topics, destination } = value;
  return "batch" in destination ? (
    <Worksheets topics={topics} first={destination.batch} />
  ) : (
    <PracticePage topics={topics} first={destination} />
  );
}
