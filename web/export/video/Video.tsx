import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useSession, useShown } from "../../shell/hooks.ts";
import { presentationOf } from "../../shell/lab.ts";
import type { Speed } from "../../shell/run/playback.ts";
import { useAwaited } from "../../ui/awaited.ts";
import { Checkbox, type Option, Select } from "../../ui/Choices.tsx";
import { counted } from "../../ui/format.ts";
import { Download, Group, Line, NumberBox } from "../parts.tsx";
import { type FilmOptions, film, type MakeEncoder, tooLong } from "./film.ts";
import { framesIn, shotsOf } from "./timing.ts";

const sizes = [540, 720, 1080].map((key) => ({ key, label: `${(key * 16) / 9} × ${key}` }));

const speeds: Option<Speed>[] = [
  { key: "slow", label: "1 step/s" },
  ...[0.25, 0.5, 1, 2, 4].map((key) => ({ key, label: `${key}×` })),
];

/** MP4 where the browser can write H.264, or else WebM, or else none. */
async function movieFormat(): Promise<"MP4" | "WebM" | null> {
  const writes = async (codec: string): Promise<boolean | undefined> =>
    (await globalThis.VideoEncoder?.isConfigSupported({ codec, width: 1280, height: 720 }))
      ?.supported;
  return (await writes("avc1.42001f")) ? "MP4" : (await writes("vp8")) ? "WebM" : null;
}

/** The run, or a stretch of it, as a video of the stage. */
export function Video(): JSX.Element {
  const session = useSession();
  const outline = session.runner.outline.value;
  const { pace } = presentationOf(session.lab, useShown().scene);
  const [chosen, choose] = useState<Partial<FilmOptions>>({});
  const set = (change: Partial<FilmOptions>): void => choose({ ...chosen, ...change });
  const { from = 0, to = Infinity, speed = 1, height = 720, dark = false, titled = true } = chosen;
  const last = Math.min(to, outline.length);
  const shots = useMemo(
    () => shotsOf({ from, to: last, speed }, outline, pace, 10),
    [from, last, speed, outline],
  );
  const movie = useAwaited(movieFormat, []).value;
  const download = (format: string, load: () => Promise<MakeEncoder>): JSX.Element => (
    <Download
      name="Video"
      format={format}
      make={async (signal, progress) => {
        progress(0);
        return film(
          session,
          { from, to, speed, height, dark, titled },
          await load(),
          signal,
          progress,
        );
      }}
    />
  );
  const options = (
    <>
      <NumberBox
        label="From step"
        whole
        value={from}
        min={0}
        max={last}
        onChange={(step) => set({ from: step })}
      />
      <NumberBox
        label="To step"
        whole
        placeholder="end"
        value={chosen.to}
        min={from}
        max={outline.length}
        onChange={(step) => set({ to: step })}
      />
      <label for="video-speed">
        Speed
        <Select
          id="video-speed"
          options={speeds}
          value={speed}
          onChange={(key) => set({ speed: key })}
        />
      </label>
      <label for="video-size">
        Size
        <Select
          id="video-size"
          options={sizes}
          value={height}
          onChange={(key) => set({ height: key })}
        />
      </label>
      <Checkbox
        label="Title and progress"
        checked={titled}
        onChange={(on) => set({ titled: on })}
      />
      <Checkbox label="Dark" checked={dark} onChange={(on) => set({ dark: on })} />
    </>
  );
  const length =
    shots &&
    `${counted(last - from, "step")} in ${counted(Math.round(framesIn(shots) / 10), "second")}`;
  return (
    <Group title="For slides" options={options}>
      <Line name="Video of the stage" hint={length ?? tooLong}>
        {movie && download(movie, async () => (await import("./movie.ts")).movieEncoder(movie))}
        {download("GIF", async () => (await import("./gif.ts")).gifEncoder)}
      </Line>
    </Group>
  );
}
