import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";
import { roles } from "../draw/palette.ts";

/** Few browsers break a line inside <math>, so each of Temml's pieces gets one of its own. */
function breakable(math: Element): Node[] {
  if (math.childElementCount < 2) return [math];
  return [...math.children].map((piece) => {
    const part = math.cloneNode();
    part.appendChild(piece);
    return part;
  });
}

/** Any TeX that a teacher has typed, as MathML. Long formulas wrap at their operators. */
export function TypedFormula({ tex }: { tex: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const span = element.current as HTMLElement;
    temml.render(tex, span, {
      wrap: "tex",
      trust: (use) =>
        use.command === "\\class" && roles.some((role) => use.class === `role-${role}`),
    });
    const math = span.querySelector("math");
    math?.replaceWith(...breakable(math));
  }, [tex]);
  return <span class="formula" ref={element} />;
}
