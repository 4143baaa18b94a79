import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

/** Few browsers break a line inside <math>, so each of Temml's pieces gets one of its own. */
function breakable(math: Element): Node[] {
  if (math.childElementCount < 2) return [math];
  return [...math.children].map((piece) => {
    const part = math.cloneNode();
    part.appendChild(piece);
    return part;
  });
}

const typesetter = signal<typeof import("./typeset.tsx") | "failed" | null>(null);

/** Temml weighs a sixth of a first screen, whose own formulas are set by the build. */
export async function loadTypesetter(): Promise<void> {
  typesetter.value = await import("./typeset.tsx").catch(() => "failed" as const);
}

function setByBuild(tex: string): Node | undefined {
  const templates = document.head.querySelectorAll("template");
  return [...templates].find(({ dataset }) => dataset.tex === tex)?.content.cloneNode(true);
}

/** TeX as MathML. Long formulas wrap at their operators. */
export function Formula({ tex }: { tex: string }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  const loaded = typesetter.value;
  useLayoutEffect(() => {
    const span = element.current as HTMLElement;
    const ready = loaded && loaded !== "failed";
    const opening = ready ? undefined : setByBuild(tex);
    if (ready) loaded.typeset(tex, span);
    else span.replaceChildren(opening ?? (loaded ? "(The formula could not be loaded.)" : ""));
    if (!ready && !opening) void loadTypesetter();
    span.ariaBusy = loaded || opening ? null : "true";
    const math = span.querySelector("math");
    math?.replaceWith(...breakable(math));
  }, [tex, loaded]);
  return <span class="formula" ref={element} />;
}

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
