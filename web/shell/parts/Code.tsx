import "./code.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { listings } from "../../../wasm/library/generated/listings.ts";
import { LinkButton } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import type { Listing } from "../lab.ts";

function Source({ name }: { name: Listing }): JSX.Element {
  const { comment, html } = listings[name];
  return (
    <div class="listing">
      {comment.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <pre dangerouslySetInnerHTML={{ __html: html }} />
      <p class="hint">core/{name.split("#")[0]}</p>
    </div>
  );
}

/** Functions of the core, each under its own comment. */
export function Code({ names }: { names: Listing[] }): JSX.Element {
  const [enlarged, setEnlarged] = useState(false);
  const sources = names.map((name) => <Source key={name} name={name} />);
  return (
    <div class="code">
      <LinkButton onClick={() => setEnlarged(true)}>Enlarge</LinkButton>
      {sources}
      {enlarged && (
        <Dialog title="The code of this step" onClose={() => setEnlarged(false)}>
          {sources}
        </Dialog>
      )}
    </div>
  );
}
