import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml, { type Options } from "temml";
import { roles } from "./palette.ts";

const options: Options = {
  wrap: "tex",
  trust: (use) => use.command === "\\class" && roles.some((role) => use.class === `role-${role}`),
};

/** Few browsers break a line inside <math>, so each of Temml's pieces gets one of its own. */
function breakable(math: Element): Node[] {
  if (math.childElementCount < 2) return [math];
  return [...math.children].map((piece) => {
    const part = math.cloneNode();
    part.appendChild(piece);
    return part;
  });
}

/** Long formulas wrap at their operators. */
export function Typeset({ tex }: { tex: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const span = element.current as HTMLElement;
    temml.render(tex, span, options);
    const math = span.querySelector("math");
    math?.replaceWith(...breakable(math));
  }, [tex]);
  return <span class="formula" ref={element} />;
}

/** Why some TeX cannot be set, if it cannot. */
export function faultIn(tex: string): string | undefined {
  try {
    temml.renderToString(tex, { ...options, throwOnError: true });
  } catch (error) {
    return (error as Error).message.trim();
  }
}
