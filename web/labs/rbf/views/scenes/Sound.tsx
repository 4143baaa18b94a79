import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { columnOf, indices } from "../../../../data/arrays.ts";
import { Chart, type Series } from "../../../../draw/Chart.tsx";
import { useView } from "../../../../shell/hooks.ts";
import { Button } from "../../../../ui/Button.tsx";
import { useData } from "../../run.ts";
import { Plane } from "../plane/Plane.tsx";

const sampleRate = 8000;
const [first, length] = [400, 160];

/** Plays samples, and stops whatever it played before. */
function useSpeaker(): (samples: Float64Array) => void {
  const speaker = useRef<AudioContext | null>(null);
  const silence = (): void => {
    speaker.current?.close();
    speaker.current = null;
  };
  useEffect(() => silence, []);
  return (samples) => {
    silence();
    const context = new AudioContext();
    speaker.current = context;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => 0.3 * Math.max(-1, Math.min(1, sample))),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => speaker.current === context && silence();
    source.connect(context.destination);
    source.start();
  };
}

/** The held-out half of the sound: to see, and to hear. */
export function Sound(): JSX.Element | null {
  const data = useData();
  const play = useSpeaker();
  const sound = useView(
    "rbf",
    data ? { name: "rows", count: Math.ceil(data.total / 2) } : null,
    "rest",
  );
  if (!data || !sound) return null;
  const tracks = [
    { label: "distorted", paint: "input", samples: columnOf(sound.inputs) },
    { label: "restored", paint: "output", samples: sound.outputs && columnOf(sound.outputs) },
    { label: "original", paint: "ink", samples: columnOf(sound.targets), style: "dashed" },
  ] as const;
  const x = indices(length).map((i) => (1000 * i) / sampleRate);
  const series = tracks.flatMap(({ samples, ...track }): Series[] =>
    samples ? [{ ...track, x, y: samples.slice(first, first + length) }] : [],
  );
  return (
    <>
      <div class="row">
        <span class="eyebrow">Hear</span>
        {tracks.map(({ label, samples }) => (
          <Button
            key={label}
            aria-label={`Hear the ${label} sound`}
            disabled={!samples}
            onClick={() => samples && play(samples)}
          >
            {label}
          </Button>
        ))}
      </div>
      <Chart
        name="Waveform"
        series={series}
        x={{ label: "milliseconds of the held-out half" }}
        y={{ label: "signal", domain: [-1, 1] }}
      />
      <div class="if-roomy">
        <Plane data={data} />
      </div>
    </>
  );
}
