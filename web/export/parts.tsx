import "./export.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSession } from "../shell/hooks.ts";
import type { Shown } from "../shell/lab.ts";
import { save } from "../shell/results/save.ts";
import { Action } from "../ui/Action.tsx";

type LineProps = { name: string; hint?: string; children: ComponentChildren };

export function Line({ name, hint, children }: LineProps): JSX.Element {
  return (
    <li>
      <span>
        {name} {hint && <span class="hint">{hint}</span>}
      </span>
      {children}
    </li>
  );
}

type GroupProps = { title: string; options?: ComponentChildren; children: ComponentChildren };

export function Group({ title, options, children }: GroupProps): JSX.Element {
  return (
    <section>
      <h3 class="eyebrow">{title}</h3>
      {options && <div class="export-options">{options}</div>}
      <ul class="downloads">{children}</ul>
    </section>
  );
}

interface DownloadProps {
  name: string;
  format: string;
  /** By default the format in small letters. */
  extension?: string;
  make(signal: AbortSignal, progress: (share: number) => void): Promise<Blob | string>;
}

/** A button that makes a file and saves it, named after the run. It refuses while an option is wrong. */
export function Download({
  name,
  format,
  extension = format.toLowerCase(),
  make,
}: DownloadProps): JSX.Element {
  const { runner } = useSession();
  const place = useRef<HTMLDivElement>(null);
  const run: Parameters<typeof Action>[0]["run"] = async (signal, progress) => {
    const wrong = place.current?.closest("section")?.querySelector<HTMLInputElement>(":invalid");
    if (wrong) return wrong.reportValidity();
    const contents = await make(signal, progress);
    if (!signal.aborted) save(runner.shown.peek() as Shown, name, extension, contents);
  };
  return (
    <div class="download" ref={place}>
      <Action label={`${name} as ${format}`} run={run}>
        {format}
      </Action>
    </div>
  );
}

interface NumberBoxProps {
  label: string;
  value: number | undefined;
  min: number;
  max: number;
  whole?: boolean;
  /** What an empty box means. Without it a number is required. */
  placeholder?: string;
  onChange(value: number | undefined): void;
}

/** A box for a number within limits. The browser says what is wrong with any other. */
export function NumberBox({
  label,
  value,
  whole,
  onChange,
  ...limits
}: NumberBoxProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const box = input.current as HTMLInputElement;
    if (box.valueAsNumber !== value) box.value = String(value ?? "");
  }, [value]);
  return (
    <label>
      {label}
      <input
        {...limits}
        type="number"
        step={whole ? 1 : "any"}
        required={!limits.placeholder}
        ref={input}
        onInput={({ currentTarget: box }) =>
          box.validity.valid && onChange(box.value ? box.valueAsNumber : undefined)
        }
      />
    </label>
  );
}
