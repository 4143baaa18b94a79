import temml, { type Options } from "temml";
import { roles } from "./palette.ts";

const options: Options = {
  wrap: "tex",
  trust: (use) => use.command === "\\class" && roles.some((role) => use.class === `role-${role}`),
};

/** Puts TeX into an element, as MathML. */
export function typeset(tex: string, element: HTMLElement): void {
  temml.render(tex, element, options);
}

/** The same as markup, for the build. */
export function markup(tex: string): string {
  return temml.renderToString(tex, options);
}

/** Why some TeX cannot be set, if it cannot. */
export function faultIn(tex: string): string | undefined {
  try {
    temml.renderToString(tex, { ...options, throwOnError: true });
  } catch (error) {
    return (error as Error).message.trim();
  }
}
