import type { ComponentChildren, JSX } from "preact";

interface CardProps {
  title?: string;
  /** Shares the column's spare height with the other growing cards, by this weight. */
  grow?: number;
  children: ComponentChildren;
}

export function Card({ title, grow, children }: CardProps): JSX.Element {
  return (
    <div class={grow ? "card grows" : "card"} style={{ flexGrow: grow }}>
      {title && <h2 class="eyebrow">{title}</h2>}
      {children}
    </div>
  );
}

type FailureProps = { title: string; cause: string; children: ComponentChildren };

/** Stands in for a page that cannot be opened. Its children lead elsewhere. */
export function Failure({ title, cause, children }: FailureProps): JSX.Element {
  return (
    <main class="message">
      <div class="card" role="alert">
        <h1>{title}</h1>
        <p>{cause}</p>
        {children}
      </div>
    </main>
  );
}
