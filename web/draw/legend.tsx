import type { JSX } from "preact";
import { colorOf, litRole, type Paint, palette, roleOf } from "./palette.ts";
import { outlines, type Shape, shapeOf } from "./pen.ts";

export interface LegendEntry {
  label: string;
  paint: Paint;
  /** A mark's shape, or a piece of line. */
  shape?: Shape | "line" | "dashed";
  hollow?: boolean;
  /** It names a mark of the current step, so it goes where `pen.hidesStep` is set. */
  ofStep?: boolean;
}

function Swatch({ paint, shape, hollow }: LegendEntry): JSX.Element {
  const color = colorOf(palette.value, paint);
  if (shape === "line" || shape === "dashed") {
    return (
      <path
        d="M-1.6 0H1.6"
        stroke={color}
        stroke-width="0.55"
        stroke-dasharray={shape === "dashed" ? "1.2 0.8" : undefined}
      />
    );
  }
  const drawn = shapeOf({ paint, shape });
  const corners = outlines[drawn];
  const style =
    hollow || drawn === "ring"
      ? { fill: "none", stroke: color, "stroke-width": 0.4 }
      : { fill: color };
  return corners ? (
    <polygon points={corners.join(" ")} {...style} />
  ) : (
    <circle r="1.05" {...style} />
  );
}

/** The small picture of a mark. */
export function Key(entry: LegendEntry): JSX.Element {
  return (
    <svg viewBox="-1.6 -1.6 3.2 3.2" aria-hidden="true">
      <Swatch {...entry} />
    </svg>
  );
}

export function Legend({ entries }: { entries: LegendEntry[] }): JSX.Element {
  return (
    <ul class="legend">
      {entries.map((entry) => {
        const role = roleOf(entry.paint);
        return (
          <li
            key={entry.label}
            class={role ? `role-${role}` : undefined}
            onPointerEnter={() => {
              litRole.value = role;
            }}
            onPointerLeave={() => {
              litRole.value = null;
            }}
          >
            <Key {...entry} />
            {entry.label}
          </li>
        );
      })}
    </ul>
  );
}
