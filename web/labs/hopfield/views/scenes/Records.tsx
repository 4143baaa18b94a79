import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Figure } from "../../../../draw/Figure.tsx";
import type { Paint } from "../../../../draw/palette.ts";
import { type Box, fillBox, label, type Pen, segment } from "../../../../draw/pen.ts";
import { useSession, useShown } from "../../../../shell/hooks.ts";
import { fixed } from "../../../../ui/format.ts";
import { isGray, type MemoryFrame, outputShading, useMemoryView } from "../../run.ts";
import {
  bits,
  decode,
  encode,
  fields,
  lineOf,
  recordLength,
  records,
} from "../../scenes/records.ts";
import { drawOutputs, ringNeuron } from "../outputs.ts";
import { useStateGestures } from "../state-gestures.ts";

const starts = fields.map((_, f) => fields.slice(0, f).reduce((sum, { width }) => sum + width, 0));

/** A box for each field. What is left empty, or typed as "?", is unknown. */
function Query(): JSX.Element {
  const session = useSession();
  const { data } = useShown();
  // The run lags the keyboard, so the boxes show the probe that was last asked for.
  const probe = (session.setup.value?.recipe.data.probe ?? data.probe ?? []) as (number | null)[];
  const line = decode(Array.from(probe, (bit) => bit ?? 0));
  const asked = fields.map(({ width }, f) =>
    line.slice(starts[f], starts[f] + width).replace(/\?+$/, ""),
  );
  // What is being typed stays as it is, for as long as it spells that probe.
  const [typed, setTyped] = useState<string[] | null>(null);
  const texts = typed && String(encode(lineOf(typed, "?"))) === String(probe) ? typed : asked;
  const gesture = useRef({});
  return (
    <div class="row" style={{ flexWrap: "nowrap" }}>
      {fields.map(({ name, width }, f) => (
        <input
          key={name}
          aria-label={name}
          placeholder={name}
          maxLength={width}
          value={texts[f]}
          style={{ flex: `${width} 1 0`, width: 0 }}
          onBlur={() => {
            gesture.current = {};
            setTyped(null);
          }}
          onInput={(event) => {
            const next = texts.with(f, event.currentTarget.value.toUpperCase());
            setTyped(next);
            session.change(
              { data: { probe: encode(lineOf(next, "?")) }, edits: [] },
              { gesture: gesture.current },
            );
          }}
        />
      ))}
    </div>
  );
}

export function Records(): JSX.Element | null {
  const shown = useShown<MemoryFrame>();
  const { state, event, overlaps, stored, verdict } = shown.frame;
  const setup = useMemoryView("setup");
  const gestures = useStateGestures(shown, setup);
  if (!setup) return null;
  const line = decode(state.values, setup.low);
  const asked = decode(setup.probe.values, setup.low);

  const draw = (pen: Pen): Box => {
    const pitch = (pen.width - 2) / recordLength;
    const write = (
      text: string,
      y: number,
      scale: number,
      paint: (place: number) => Paint,
    ): void => {
      for (const [place, character] of [...text].entries()) {
        label(
          pen,
          character,
          { x: 1 + (place + 0.5) * pitch, y },
          { scale, bold: scale > 1.2, paint: paint(place) },
        );
      }
    };
    const top = pitch * 1.6;
    const box = {
      x: 1,
      y: top,
      width: pen.width - 2,
      height: Math.min(pitch * bits, pen.height * 0.3),
    };
    write(line, top / 2, (0.95 * pitch) / pen.fontSize, (place) =>
      line[place] === "?" ? "muted" : asked[place] === "?" ? "output" : "input",
    );
    drawOutputs(pen, state, box, outputShading(shown, setup), !isGray(shown));
    if (event.kind === "neuron" && !verdict) ringNeuron(pen, state, box, event.neuron);
    const listTop = box.y + box.height + pen.fontSize * 2.2;
    label(
      pen,
      "Stored records, shaded by their overlap with the state",
      { x: 1, y: listTop - 4 },
      { align: "left", baseline: "bottom", maxWidth: pen.width },
    );
    const height = (pen.height - listTop) / records.length;
    records.forEach((record, k) => {
      const y = listTop + k * height;
      fillBox(
        pen,
        { x: 1, y: y + 1, width: box.width * Math.max(0, overlaps[k]), height: height - 2 },
        "output",
        0.18,
      );
      write(lineOf(record, " "), y + height / 2, Math.min(1.15, pitch / 16), () =>
        k < stored ? "ink" : "muted",
      );
    });
    for (const start of starts.slice(1)) {
      const x = 1 + start * pitch;
      segment(pen, { x, y: 4 }, { x, y: box.y + box.height }, { paint: "muted", width: 1.5 });
      segment(pen, { x, y: listTop }, { x, y: pen.height }, { paint: "edge", width: 1 });
    }
    return box;
  };
  return (
    <>
      <Query />
      <Figure<Box>
        name="The record"
        description={`The state reads "${line}".`}
        table={() => ({
          columns: [...fields.map(({ name }) => name), "overlap"],
          rows: records.map((record, k) => [...record, fixed(overlaps[k])]),
        })}
        draw={draw}
        {...gestures}
      />
    </>
  );
}
