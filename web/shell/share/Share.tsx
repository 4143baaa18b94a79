import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Segmented } from "../../ui/Choices.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { number } from "../../ui/format.ts";
import type { Moment } from "../lab.ts";
import { CopyBox, QrCode } from "./LinkBox.tsx";
import { longestSafeLink, shareLink } from "./link.ts";

const forms = [
  { key: "link", label: "Link" },
  { key: "embed", label: "Embed" },
  { key: "qr", label: "QR code" },
] as const;

const starts = [
  { key: "now", label: "This moment" },
  { key: "start", label: "From the start" },
] as const;

const parts = {
  scenes: "Scenes",
  settings: "Settings",
  explanation: "This step",
  views: "Side views",
  player: "Player",
};

/** `data-external` keeps Quarto and pandoc from copying the page into self-contained slides. */
function snippet(link: string): string {
  const source = link.replaceAll("&", "&amp;");
  return `<iframe src="${source}" data-external="1" title="Trefoil" width="640" height="400" style="border:0" loading="lazy" allow="fullscreen" sandbox="allow-scripts allow-same-origin"></iframe>`;
}

export interface ShareProps {
  moment: Moment;
  /** Whether the plain link reached the clipboard when Share was pressed. */
  copied: Promise<boolean>;
  onExport(): void;
  onClose(): void;
}

export function Share({ moment, copied, onExport, onClose }: ShareProps): JSX.Element {
  const [form, setForm] = useState<(typeof forms)[number]["key"]>("link");
  const [start, setStart] = useState<(typeof starts)[number]["key"]>("now");
  const [autoplay, setAutoplay] = useState(false);
  const [hidden, setHidden] = useState<string[]>([]);
  const [link, setLink] = useState<string | null>("");
  const embed = form === "embed";

  useEffect(() => {
    let current = true;
    const options = {
      embed: embed || undefined,
      autoplay: autoplay || undefined,
      hide: hidden.join(":") || undefined,
    };
    shareLink({ ...moment, step: start === "now" ? moment.step : 0 }, options).then(
      (made) => current && setLink(made),
    );
    return () => {
      current = false;
    };
  }, [embed, start, autoplay, hidden]);

  const plain = form === "link" && start === "now" && !autoplay && hidden.length === 0;
  const toggle = (part: string): void =>
    setHidden(hidden.includes(part) ? hidden.filter((other) => other !== part) : [...hidden, part]);
  const hideable = Object.entries(parts).filter(
    ([part]) => !embed || part === "explanation" || part === "player",
  );
  return (
    <Dialog title="Share" onClose={onClose}>
      {moment.title !== undefined && link !== null && (
        <p class="caution">
          This link contains your data, <strong>{moment.title}</strong>. Anyone who gets the link
          can read it.
        </p>
      )}
      {(link === null || link.length > longestSafeLink) && (
        <p class="caution">
          {link === null
            ? "Your data is too large for a link."
            : `At ${number(link.length)} characters, this link is too long for most mail and chat.`}{" "}
          <button type="button" class="button" onClick={onExport}>
            Save a recipe file instead
          </button>
        </p>
      )}
      <Segmented name="Form" options={forms} value={form} onChange={setForm} />
      {link === null ? null : form === "qr" ? (
        <QrCode text={link} />
      ) : (
        <CopyBox
          name={embed ? "Embed code" : "Link"}
          text={embed ? snippet(link) : link}
          copied={plain ? copied : undefined}
        />
      )}
      <div class="row">
        <Segmented name="Where it opens" options={starts} value={start} onChange={setStart} />
        <label class="check">
          <input type="checkbox" checked={autoplay} onChange={() => setAutoplay(!autoplay)} />
          Play when opened
        </label>
      </div>
      <fieldset class="share-options">
        <legend class="eyebrow">Hide</legend>
        {hideable.map(([part, label]) => (
          <label class="check" key={part}>
            <input type="checkbox" checked={hidden.includes(part)} onChange={() => toggle(part)} />
            {label}
          </label>
        ))}
      </fieldset>
    </Dialog>
  );
}
