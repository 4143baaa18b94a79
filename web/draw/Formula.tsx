import type { JSX } from "preact";
import { lazy } from "../ui/Lazy.tsx";
import { litRole, type Role, roles } from "./palette.ts";

/** A run of a sentence: plain text, text in a role's color, or a piece of TeX. */
export type Words = string | { text: string; role?: Role } | { tex: string };
export type Sentence = Words[];

/** say`Unit ${named("focus", "3")} wins` */
export function say(
  strings: TemplateStringsArray,
  ...parts: (Words | Sentence | number)[]
): Sentence {
  return strings.flatMap((string, i) => {
    const part = parts[i] ?? [];
    return [string, typeof part === "number" ? String(part) : part].flat();
  });
}

/** Bold text, in the color of `role` where there is one. */
export function named(role: Role | undefined, text: string | number): Words {
  return { text: String(text), role };
}

/** A sentence for a place that has no colors and sets no formulas. */
export const plainText = (sentence: Sentence): string =>
  sentence
    .map((words) => (typeof words === "string" ? words : "text" in words ? words.text : words.tex))
    .join("");

function lightPointedRole(event: PointerEvent): void {
  const element = (event.target as Element).closest('[class*="role-"]');
  litRole.value = roles.find((role) => element?.classList.contains(`role-${role}`)) ?? null;
}

/** Spread on an element, so that pointing at a colored symbol in it lights that symbol's marks. */
export const lightsRoles = {
  onPointerOver: lightPointedRole,
  onPointerLeave: (): void => {
    litRole.value = null;
  },
};

function MissingFormula({ failed }: { failed: boolean }): JSX.Element {
  return (
    <span class="formula" aria-busy={!failed || undefined}>
      {failed && "(The formula could not be loaded.)"}
    </span>
  );
}

/** TeX as MathML. Temml is large, so the stage does not wait for it. */
export const Formula = lazy(() => import("./typeset.tsx"), "Typeset", MissingFormula);

export function Prose({ words }: { words: Sentence | string }): JSX.Element {
  const show = (part: Words, i: number): JSX.Element | string => {
    if (typeof part === "string") return part;
    if ("tex" in part) return <Formula key={i} tex={part.tex} />;
    return (
      <strong key={i} class={part.role && `role-${part.role}`}>
        {part.text}
      </strong>
    );
  };
  return <>{[words].flat().map(show)}</>;
}
