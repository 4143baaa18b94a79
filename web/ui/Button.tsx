import type { ButtonHTMLAttributes, JSX } from "preact";

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "role" | "type" | "class">;

export function Button({ primary, ...rest }: Props & { primary?: boolean }): JSX.Element {
  return <button type="button" class={primary ? "button primary" : "button"} {...rest} />;
}

/** A button that looks like a link. */
export function LinkButton(props: Props): JSX.Element {
  return <button type="button" class="link" {...props} />;
}

/** A small button beside a label. */
export function Chip(props: Props): JSX.Element {
  return <button type="button" class="chip" {...props} />;
}
