import "./share.css";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { Button } from "../../ui/Button.tsx";
import { copy } from "./link.ts";

interface CopyBoxProps {
  name: string;
  text: string;
  /** The outcome of a copy that was made as the box opened. */
  copied?: Promise<boolean>;
}

/** Says so where a link made here would open for nobody else. */
function LocalFileWarning(): JSX.Element | null {
  if (location.protocol !== "file:") return null;
  return (
    <p class="caution reach">
      This link points at a file on this computer, so it opens only here. For others, make the link
      on the website, or send them a saved recipe or lesson.
    </p>
  );
}

/** Text to take away, with a button that copies it. */
export function CopyBox({ name, text, copied }: CopyBoxProps): JSX.Element {
  const [outcome, setOutcome] = useState<boolean | null>(null);
  useEffect(() => {
    setOutcome(null);
    copied?.then(setOutcome);
  }, [text, copied]);
  return (
    <>
      <LocalFileWarning />
      <div class="copy-box">
        <input
          readOnly
          aria-label={name}
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button primary onClick={() => copy(text).then(setOutcome)}>
          Copy
        </Button>
        <p class="hint" role="status">
          {outcome === true && `${name} copied.`}
          {outcome === false && "This browser did not allow copying. Select the text and copy it."}
        </p>
      </div>
    </>
  );
}

/** The most that a QR code holds. */
const qrCapacity = 2953;

export function QrCode({ text }: { text: string }): JSX.Element {
  const code = useMemo(
    () => (text.length <= qrCapacity ? encode(text, { ecc: "L", border: 3 }) : null),
    [text],
  );
  if (!code) return <p>This link is too long for a QR code.</p>;
  const squares = code.data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <>
      <LocalFileWarning />
      <svg
        class="qr"
        role="img"
        aria-label="QR code of the link"
        viewBox={`0 0 ${code.size} ${code.size}`}
      >
        <path d={squares.join("")} />
      </svg>
    </>
  );
}
