import "./blanks.css";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { Formula } from "../draw/Formula.tsx";
import type { Blank, Line } from "./exercise.ts";

interface LinesProps {
  lines: Line[];
  cell(blank: Blank, line: Line): ComponentChildren;
}

/** A step's blanks in rows and columns, on screen and on paper. */
export function Lines({ lines, cell }: LinesProps): JSX.Element {
  const columns = Math.max(...lines.map(({ blanks }) => blanks.length));
  return (
    <div class="blanks" style={{ "--columns": columns }}>
      {lines.map((line) => (
        <Fragment key={line.blanks[0].name}>
          {line.headings?.map((heading, j) => (
            <span key={heading} class="heading" style={{ gridColumn: j + 2 }} aria-hidden="true">
              <Formula tex={heading} />
            </span>
          ))}
          <span class="line-label" aria-hidden="true">
            <Formula tex={line.label} />
          </span>
          {line.blanks.map((blank, j) => (
            <div
              key={blank.name}
              class={line.choices ? "cell picked" : "cell"}
              style={{ "--column": j }}
            >
              {cell(blank, line)}
            </div>
          ))}
        </Fragment>
      ))}
    </div>
  );
}
