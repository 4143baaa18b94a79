import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { limits } from "../../../wasm/library/generated/limits.ts";
import { ChoiceError } from "../../../wasm/library/table/refusals.ts";
import { Scroller } from "../../draw/Numbers.tsx";
import { Fault } from "../../ui/Action.tsx";
import { number } from "../../ui/format.ts";
import { pastedCells } from "../pendingFiles.ts";
import type { FileReading } from "../reader/reader.ts";

interface PickerProps {
  /** Which kinds of file are welcome. */
  kinds: string;
  placeholder: string;
  onFiles(files: File[]): void;
  /** Further ways to bring data. */
  children?: ComponentChildren;
}

/** A place to choose a file, or to paste or type cells. Files are dropped anywhere on the page. */
export function Picker({ kinds, placeholder, onFiles, children }: PickerProps): JSX.Element {
  const [text, setText] = useState("");
  return (
    <>
      <div class="dropzone">
        <strong>Drop a file anywhere on the page</strong>
        <label class="button primary">
          Choose a file
          <input
            type="file"
            multiple
            onChange={({ currentTarget }) => onFiles([...(currentTarget.files ?? [])])}
          />
        </label>
        <p>{kinds}</p>
        <p class="hint">
          Up to {limits.fileBytes / 1e6} MB, {number(limits.rows)} rows and {number(limits.columns)}{" "}
          columns. Nothing leaves this browser.
        </p>
      </div>
      <textarea
        rows={4}
        aria-label="Cells"
        placeholder={placeholder}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onPaste={(event) => {
          const pasted = event.clipboardData?.getData("text") ?? "";
          if (text || !pasted.trim().includes("\n")) return;
          event.preventDefault();
          onFiles([pastedCells(pasted)]);
        }}
      />
      <div class="row finish">
        <p>{children}</p>
        <button
          type="button"
          class="button"
          disabled={!text.trim()}
          onClick={() => onFiles([pastedCells(text)])}
        >
          Read these cells
        </button>
      </div>
    </>
  );
}

/** The progress of reading a file, or why it stopped and the choices that let it go on. */
export function ReadingState({
  reading: { pending, progress, error, choose },
}: {
  reading: FileReading;
}): JSX.Element {
  if (pending) return <progress aria-label="Reading the file" value={progress} />;
  if (!(error instanceof ChoiceError)) return <Fault error={error} />;
  return (
    <>
      <p class="aside" role="alert">
        {error.message}
      </p>
      <div class="row readings">
        {error.choices.map(({ value, label }) => (
          <button
            key={value}
            type="button"
            class="button"
            onClick={() => choose({ [error.field]: value })}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

export function Notices({ notices }: { notices: string[] }): JSX.Element | null {
  if (notices.length === 0) return null;
  return (
    <div class="pane notices">
      <Scroller name="Notices">
        <ul>
          {notices.map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
        </ul>
      </Scroller>
    </div>
  );
}

export function FileHead({
  name,
  onBack,
  children,
}: {
  name: string;
  onBack(): void;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      <p class="file-name">
        <strong>{name}</strong> {children}
      </p>
      <button type="button" class="link" onClick={onBack}>
        Choose another file ›
      </button>
    </div>
  );
}

interface SelectProps<Key extends string> {
  name: string;
  options: Record<Key, string> | [Key, string][];
  value: Key;
  class?: string;
  onChange(key: Key): void;
}

export function Select<Key extends string>({
  name,
  options,
  onChange,
  ...rest
}: SelectProps<Key>): JSX.Element {
  const entries = Array.isArray(options) ? options : Object.entries<string>(options);
  return (
    <select
      aria-label={name}
      {...rest}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Key)}
    >
      {entries.map(([key, label]) => (
        <option key={key} value={key}>
          {label}
        </option>
      ))}
    </select>
  );
}
