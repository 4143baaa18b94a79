import {
  BufferTarget,
  CanvasSource,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from "mediabunny";
import type { MakeEncoder } from "./film.ts";

const framesPerSecond = 30;

const codecs = { MP4: ["avc"], WebM: ["vp9", "vp8"] } as const;

/**
 * MP4 as presentation programs want it: H.264 at a constant frame rate, with the index before the
 * pictures. The bit rate is high, since thin lines and small text suffer first.
 */
export const movieEncoder =
  (kind: keyof typeof codecs): MakeEncoder =>
  async ({ canvas }) => {
    const { width, height } = canvas;
    const quality = new Quality({ bitrate: Math.round(0.2 * width * height * framesPerSecond) });
    const able = await Promise.all(
      codecs[kind].map((codec) => canEncodeVideo(codec, { width, height, quality })),
    );
    const codec = codecs[kind][able.indexOf(true)];
    if (!codec)
      throw new Error(
        `This browser cannot make ${kind} at this size. Choose a smaller one, or GIF.`,
      );
    const format =
      kind === "MP4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new CanvasSource(canvas, { codec, quality });
    output.addVideoTrack(source, { frameRate: framesPerSecond });
    await output.start();
    let written = 0;
    return {
      framesPerSecond,
      async add(frames) {
        for (let i = 0; i < frames; i++)
          await source.add(written++ / framesPerSecond, 1 / framesPerSecond);
      },
      async finish() {
        await output.finalize();
        return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
      },
      cancel: () => output.cancel(),
    };
  };
