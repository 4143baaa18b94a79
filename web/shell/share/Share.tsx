import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toggled } from "../../data/arrays.ts";
import { Button } from "../../ui/Button.tsx";
import { Checkbox, Segmented } from "../../ui/Choices.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { number } from "../../ui/format.ts";
import { useSession } from "../hooks.ts";
import type { Moment } from "../lab.ts";
import type { Role } from "../results/columns.ts";
import type { TableIdentity } from "../results/identity.ts";
import { saveRecipe } from "../results/save.ts";
import { CopyBox, QrCode } from "./LinkBox.tsx";
import { longestSafeLink, shareLink } from "./link.ts";

const forms = { link: "Link", embed: "Embed", qr: "QR code" };
const starts = { now: "This moment", start: "From the start" };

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

/** Which of a table's columns go into a link beside its numbers, and which stay behind. */
function contents(table?: TableIdentity): string {
  const named = (...roles: Role[]): string => {
    const names = (table?.columns ?? [])
      .filter(({ role }) => roles.includes(role))
      .map(({ name }) => `“${name}”`);
    return names.slice(0, 5).join(", ") + (names.length > 5 ? ` and ${names.length - 5} more` : "");
  };
  const [beside, behind] = [named("name", "describes"), named("unused")];
  return (beside && `, with ${beside}`) + (behind && `, but nothing of ${behind}`);
}

export interface ShareProps {
  moment: Moment;
  /** Whether the plain link reached the clipboard when Share was pressed. */
  copied: Promise<boolean>;
  onClose(): void;
}

export function Share({ moment, copied, onClose }: ShareProps): JSX.Element {
  const session = useSession();
  const [form, setForm] = useState<keyof typeof forms>("link");
  const [start, setStart] = useState<keyof typeof starts>("now");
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
  const hideable = Object.entries(parts).filter(
    ([part]) => !embed || part === "explanation" || part === "player",
  );
  return (
    <Dialog title="Share" onClose={onClose}>
      {moment.title !== undefined && link !== null && (
        <p class="caution">
          This link contains your data, <strong>{moment.title}</strong>
          {contents(session.runner.shown.peek()?.table)}. Anyone who gets the link can read it.
        </p>
      )}
      {(link === null || link.length > longestSafeLink) && (
        <p class="caution">
          {link === null
            ? "Your data is too large for a link."
            : `At ${number(link.length)} characters, this link is too long for most mail and chat.`}{" "}
          <Button onClick={() => saveRecipe(session)}>Save a recipe file instead</Button>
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
        <Checkbox label="Play when opened" checked={autoplay} onChange={setAutoplay} />
      </div>
      <fieldset class="share-options">
        <legend class="eyebrow">Hide</legend>
        {hideable.map(([part, label]) => (
          <Checkbox
            key={part}
            label={label}
            checked={hidden.includes(part)}
            onChange={() => setHidden(toggled(hidden, part))}
          />
        ))}
      </fieldset>
    </Dialog>
  );
}
